from flask import Blueprint

blueprint = Blueprint("stack", __name__)

from webapp.cli.main import main

main(prog_name="knights-tour")

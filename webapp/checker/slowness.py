"""Why a right program has not ended yet: how far its search has to go."""

from collections.abc import Mapping
from typing import Any


def forecast_sentences(forecast: Mapping[str, Any], is_order_certain: bool) -> list[str]:
    return []

"""Filters that every template has."""

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma, naturaltime

register = template.Library()
register.filter("ago", naturaltime)
register.filter("number", intcomma)


@register.filter
def counted(count: int, noun: str) -> str:
    """{{ 2|counted:"comment" }} gives "2 comments"; "copy,copies" names an irregular plural."""
    one, _, many = noun.partition(",")
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def tail(text: str, length: int) -> str:
    """The end of a text, from the start of a word."""
    return text if len(text) <= length else f"… {text[-length:].split(' ', 1)[-1]}"

"""Filters and tags that every template has."""

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma, naturaltime
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

register = template.Library()
register.filter("ago", naturaltime)
register.filter("number", intcomma)


@register.filter
def counted(count: int, noun: str) -> str:
    """{{ 2|counted:"comment" }} gives "2 comments"; "copy,copies" names an irregular plural."""
    one, _, many = noun.partition(",")
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


@register.filter
def percent(share: float, decimals: int = 0) -> str:
    return f"{share:.{decimals}%}"


@register.filter
def points(change: float) -> str:
    return f"{round(change * 100):+}".replace("-", "−")


@register.filter
def tail(text: str, length: int) -> str:
    """The end of a text, from the start of a word."""
    return text if len(text) <= length else f"… {text[-length:].split(' ', 1)[-1]}"


@register.simple_tag(takes_context=True)
def tab(context: template.Context, name: str, label: str, also: str = "") -> str:
    """A link to one of the docket's pages, marked as current there and on the pages `also`."""
    here = context["request"].resolver_match.url_name in (name, *also.split())
    link = '<a href="{}" aria-current="page">{}</a>' if here else '<a href="{}">{}</a>'
    return format_html(link, reverse(name, args=[context["docket"].public_id]), label)


@register.simple_tag(takes_context=True)
def here(context: template.Context, name: str, *args: object) -> str:
    """Like {% url %} for a page of the docket, keeping to the present codebook."""
    return str(context["visit"].url(name, *args))


@register.simple_tag(takes_context=True)
def codebook_tabs(context: template.Context, kinds: str) -> str:
    link = '<a href="?codebook={}"{}>{}</a>'
    current = mark_safe(' aria-current="page"')
    tabs = [(k, current if k == context["visit"].kind else "", k.title()) for k in kinds.split()]
    links = format_html_join("", link, tabs)
    return format_html('<nav class="switch" aria-label="Codebook">{}</nav>', links)


@register.filter
def spaced(name: str) -> str:
    return name.replace("_", " ")

from django import template

register = template.Library()


@register.simple_tag
def dataset_board(dataset: object) -> str:
    return ""


@register.simple_tag
def entry_scores(entry: object) -> str:
    return ""

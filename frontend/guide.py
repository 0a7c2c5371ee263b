"""What a docket's home says: the stages of the work, and what this person can do next."""

from collections.abc import Iterator
from typing import NamedTuple

from django.template.defaultfilters import date
from django.utils.timezone import localtime

from annotator.access import Can
from annotator.models import Response
from annotator.selectors.road import Road, Share
from annotator.selectors.status import Status
from frontend.templatetags.display import counted


class Stage(NamedTuple):
    name: str
    news: str
    # Where the work is done, and who may go there.
    page: str
    needs: Can
    started: bool
    done: bool
    share: Share | None = None


class Step(NamedTuple):
    title: str
    why: str
    button: str = ""
    page: str = ""


def _of(share: Share, noun: str) -> str:
    return f"{share.done:,} of {counted(share.total, noun)}"


def _labelling_settled(road: Road) -> bool:
    return road.coded.complete or bool(road.accuracy and road.accuracy.trend == "flat")


def _label_news(status: Status, road: Road) -> str:
    if not status.labelled:
        return "People code some sentences, and the model predicts the rest."
    news = (
        f"The team has coded {counted(status.labelled, 'distinct sentence')}. "
        f"With their copies, that is {_of(road.coded, 'sentence')}."
    )
    if road.accuracy and not road.coded.complete:
        right = road.accuracy.now.detailed
        news += (
            f" When last measured, the model was right on {right.value:.0%}"
            f" of a sample of {right.n:,}."
        )
    return news


def _respond_news(road: Road) -> str:
    if not road.work.concerns:
        return "Rule-writers sort coded excerpts into concerns, and answer each."
    waiting = f" {counted(road.to_sort, 'excerpt')} to sort." if road.to_sort else ""
    return f"An approved response for {_of(road.work.answered, 'concern')}.{waiting}"


def stages(status: Status, road: Road) -> list[Stage]:
    read, answered, analysed = road.work.read, road.work.answered, road.analysed
    has_comments, has_outline = bool(status.comments), bool(status.issues)
    return [
        Stage(
            "Import",
            f"{counted(status.comments, 'comment')}, with "
            f"{counted(status.distinct, 'distinct sentence')}."
            if has_comments
            else "The comments and their attachments.",
            "imports",
            Can.ADMINISTER,
            started=has_comments or bool(status.importing),
            done=has_comments and not status.importing and not status.waiting_attachments,
        ),
        Stage(
            "Outline",
            f"{counted(status.issues, 'issue')}."
            if has_outline
            else "The issues that the response is organized by.",
            "outline",
            Can.SUPERVISE,
            started=has_outline,
            done=has_outline,
        ),
        Stage(
            "Label",
            _label_news(status, road),
            "label",
            Can.LABEL,
            started=bool(status.labelled),
            done=_labelling_settled(road),
            share=road.coded,
        ),
        Stage(
            "Read",
            f"{_of(read, 'comment')} read, each form letter once."
            if read.total
            else "Everything unique, and each form letter once.",
            "reading",
            Can.READ,
            started=bool(read.done),
            done=read.complete,
            share=read,
        ),
        Stage(
            "Opinions",
            f"The model has analysed {_of(analysed, 'distinct text')}."
            if analysed.total
            else "The model finds who is for and against, and why.",
            "opinions",
            Can.READ,
            started=bool(analysed.total),
            done=analysed.complete,
            share=analysed,
        ),
        Stage(
            "Respond",
            _respond_news(road),
            "respond",
            Can.WRITE,
            started=bool(answered.total),
            done=answered.complete and road.to_sort == 0,
            share=answered,
        ),
        Stage(
            "Final document",
            f"Last exported on {date(localtime(road.final_at))}."
            if road.final_at
            else "Once every gap in the coverage is closed or signed off. A draft, at any time.",
            "documents",
            Can.EXPORT,
            started=bool(road.final_at),
            done=bool(road.final_at),
        ),
    ]


def _setting_up(status: Status, can: set[Can]) -> Step | None:
    if not status.comments and status.importing:
        return Step("Comments are being imported", "Labelling can start as soon as they are in.")
    if not status.comments:
        title = "Start with the comments"
        if Can.ADMINISTER not in can:
            return Step(title, "An admin has yet to upload them.")
        why = (
            "Upload a regulations.gov bulk download, any table with a column of text, "
            "or the letters themselves."
        )
        return Step(title, why, "Upload comments", "imports")
    if not status.issues:
        title = "Next, the issue outline"
        if Can.SUPERVISE not in can:
            why = "A supervisor or admin has yet to write it. You can read meanwhile."
            return Step(title, why, "Read comments", "reading")
        why = "List the issues that the response will be organized by. You can add more later."
        return Step(title, why, "Write the outline", "outline")
    return None


def _coding(status: Status, road: Road) -> Iterator[Step]:
    if not _labelling_settled(road):
        yield Step(
            "Keep labelling" if status.labelled else "Ready for labelling",
            "The model picks the sentences that it will learn most from, "
            "and retrains after every ten answers.",
            "Label sentences",
            "label",
        )
    if left := road.work.read.left:
        why = "A prediction never counts as reading. Form letters come first, each once."
        yield Step(f"{counted(left, 'comment')} left to read", why, "Read comments", "reading")


def _writing(status: Status, road: Road) -> Iterator[Step]:
    if drafts := road.work.concerns[Response.State.DRAFT]:
        why = "Word each concern, answer it, and send it for review."
        yield Step(f"{counted(drafts, 'concern')} to answer", why, "Write responses", "responses")
    if road.to_sort or (road.to_sort is None and status.labelled):
        title = f"{counted(road.to_sort, 'excerpt')} to sort" if road.to_sort else ""
        why = "What people have coded waits under its issue, with suggested concerns."
        yield Step(title or "See what is newly coded", why, "Sort excerpts", "respond")
    elif road.work.answered.complete:
        why = "The coverage lists anything that still stands in the way of a final document."
        yield Step("Every concern is answered", why, "Check the coverage", "coverage")


def next_steps(status: Status, road: Road, can: set[Can], assigned: int) -> list[Step]:
    """The most pressing first: what only this person can do, or what colleagues wait for."""
    if step := _setting_up(status, can):
        return [step]
    steps = []
    if assigned:
        title = f"{counted(assigned, 'comment')} assigned to you"
        steps.append(Step(title, "They come first in your reading.", "Read yours", "reading"))
    if Can.SUPERVISE in can and (waiting := road.work.concerns[Response.State.REVIEW]):
        title = f"{counted(waiting, 'concern')} in review"
        why = "Their responses wait for a supervisor’s approval."
        steps.append(Step(title, why, "Review responses", "responses"))
    if Can.LABEL in can:
        steps += _coding(status, road)
    if Can.WRITE in can:
        steps += _writing(status, road)
    why = "Every sentence is filed under its issues, by an analyst or by the model."
    return steps or [Step("Read what people said", why, "Open the issues", "issues")]

"""A supervisor's changes to campaigns. They outlast imports, which only place new comments."""

from collections.abc import Collection, Mapping, Sequence
from itertools import count

from django.db import IntegrityError, transaction
from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce

from analysis.differences import novelty
from annotator.actions.audit import record
from annotator.actions.dockets import lock_docket
from annotator.actions.jobs import enqueue
from annotator.errors import InputError
from annotator.models import Campaign, Copy, Docket, Job, Master, User, Variant
from annotator.selectors.campaigns import examples_of, letter_texts


def new_campaigns(docket: Docket, number: int) -> list[Campaign]:
    taken = set(docket.campaigns.values_list("name", flat=True))
    names = (name for n in count(len(taken) + 1) if (name := f"Campaign {n}") not in taken)
    return Campaign.objects.bulk_create(
        Campaign(docket=docket, name=next(names)) for _ in range(number)
    )


def differences(
    master: Sequence[int],
    letter: Sequence[int],
    added: Sequence[int],
    texts: Mapping[int, str] | Sequence[str],
) -> tuple[int, bool]:
    """A variant's `added_length` and `edited`."""
    substance = novelty((texts[row] for row in master), [texts[row] for row in added])
    return substance, bool(added) or tuple(master) != tuple(letter)


def recount(variants: Collection[int]) -> None:
    copies = Copy.objects.filter(variant=OuterRef("pk")).values("variant").annotate(n=Count("pk"))
    Variant.objects.filter(pk__in=variants).update(copies=Coalesce(Subquery(copies.values("n")), 0))


def leave_campaigns(comments: Collection[int]) -> None:
    """For comments whose text has changed. The import then places them anew."""
    copies = Copy.objects.filter(comment__in=comments)
    variants = set(copies.values_list("variant_id", flat=True))
    copies.delete()
    recount(variants)


@transaction.atomic
def rename_campaign(user: User, campaign: Campaign, name: str) -> None:
    record("campaign.rename", user, campaign.docket_id, was=campaign.name, name=name)
    try:
        Campaign.objects.filter(pk=campaign.pk).update(name=name)
    except IntegrityError as error:
        raise InputError(f"Another campaign is named “{name}”. Merge the two instead.") from error


@transaction.atomic
def merge_campaign(user: User, campaign: Campaign, into: Campaign) -> None:
    if campaign == into:
        raise InputError("Choose another campaign to merge with.")
    lock_docket(campaign.docket)
    record("campaign.merge", user, campaign.docket_id, name=campaign.name, into=into.name)
    campaign.masters.update(campaign=into)
    campaign.delete()


@transaction.atomic
def split_off_master(user: User, master: Master) -> Campaign:
    """Undoes a merge."""
    old = master.campaign
    lock_docket(old.docket)
    if old.masters.count() == 1:
        raise InputError("This is the campaign's only form letter.")
    [master.campaign] = new_campaigns(old.docket, 1)
    master.save()
    record("campaign.split", user, old.docket_id, name=old.name, into=master.campaign.name)
    return master.campaign


@transaction.atomic
def split_off_variants(user: User, campaign: Campaign, variants: Sequence[Variant]) -> Campaign:
    """The most copied of the variants is the new campaign's master."""
    # Late, so that the web server starts without SciPy.
    from analysis.campaigns import added_wordings

    docket = campaign.docket
    lock_docket(docket)
    letters = {pk: comment.letter for pk, comment in examples_of(variants).items()}
    texts = letter_texts(docket, letters.values())
    form = letters[max(variants, key=lambda v: (v.copies, -v.added_length)).pk]
    [new] = new_campaigns(docket, 1)
    master = new.masters.create(wordings=form)
    for variant in variants:
        letter = letters[variant.pk]
        variant.master, variant.added = master, added_wordings(form, letter, texts)
        variant.added_length, variant.edited = differences(form, letter, variant.added, texts)
        variant.save()
    record("campaign.split", user, docket.pk, name=campaign.name, into=new.name)
    enqueue(Job.Kind.READING, docket.pk, docket.pk)
    return new


@transaction.atomic
def release_variants(user: User, campaign: Campaign, variants: Sequence[Variant]) -> None:
    """These are individual letters after all."""
    Variant.objects.filter(pk__in=[variant.pk for variant in variants]).update(master=None)
    record("campaign.release", user, campaign.docket_id, name=campaign.name, letters=len(variants))
    enqueue(Job.Kind.READING, campaign.docket_id, campaign.docket_id)

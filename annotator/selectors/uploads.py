from annotator.models import Attachment, Import


def uploads_in_use() -> set[str]:
    """The hashes of the stored files that any docket refers to."""
    used = set(Import.objects.values_list("sha256", flat=True))
    for read, given in Attachment.objects.order_by().values_list("sha256", "files").iterator():
        used.update([read, *given])
    return used

"""One attached file, of whatever type, to text."""

from annotator.formats.documents.document import Document, Problem
from annotator.formats.documents.kinds import kind_of
from annotator.formats.documents.mail import Mail, read_mail
from annotator.formats.documents.reader import DocumentReader

__all__ = ["Document", "DocumentReader", "Mail", "Problem", "kind_of", "read_mail"]

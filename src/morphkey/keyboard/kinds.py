"""The file that a session writes."""

from morphkey.base.kinds import Kind

LEARNED = Kind("file of learned words", rb'\{"morphkey learned":', is_private=True)

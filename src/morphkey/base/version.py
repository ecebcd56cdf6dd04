"""The version. Installed metadata would not do: in a checkout it stays as it was at the install."""

VERSION = "0.2.0"

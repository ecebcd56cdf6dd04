#!/bin/sh
# Another Python on this computer must not lend its libraries to this one.
unset PYTHONHOME PYTHONPATH
export PYTHONNOUSERSITE=1
here=$(dirname "$0")
exec "$here/python/bin/python" -P -m morphkey app "${1:-$here/my-language}"

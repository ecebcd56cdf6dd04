@echo off
setlocal
rem Another Python on this computer must not lend its libraries to this one.
set PYTHONHOME=
set PYTHONPATH=
set PYTHONNOUSERSITE=1
rem A folder that is dropped on this file is opened in place of the usual one.
set "PROJECT=%~1"
if not defined PROJECT set "PROJECT=%~dp0my-language"
rem The dot keeps the backslash of a name such as E:\ from swallowing the closing quote.
"%~dp0python\python.exe" -P -m morphkey app "%PROJECT%\."
rem Without a pause, the window would close before its message could be read.
if errorlevel 1 pause

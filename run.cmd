@echo off
rem Runs the app from this checkout on Windows. The first time, it installs what it needs into .venv.
setlocal
set python=python
where /q py && set python=py -3
%python% "%~dp0scripts\install.py" app || exit /b 1
"%~dp0.venv\Scripts\svm-explorer.exe" %*

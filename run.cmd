@echo off
rem Runs the app from this checkout on Windows. The first time, it installs what it needs into .venv.
setlocal
set python=python
py -3 --version >nul 2>&1
if not errorlevel 1 set python=py -3
%python% "%~dp0scripts\install.py" app
if errorlevel 1 exit /b 1
"%~dp0.venv\Scripts\svm-explorer.exe" %*

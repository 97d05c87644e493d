/* Runs the Python module MODULE in this process. Started as python.exe, the game would have
   Python's name and icon in the task bar, in "Open with" and in the firewall's question. */

#include <Python.h>
#include <windows.h>
#include <shlwapi.h>

static void check(PyStatus status) {
    if (PyStatus_Exception(status)) Py_ExitStatusException(status);
}

int wmain(int argc, wchar_t **argv) {
    /* The server starts its workers as sys.executable, which must be a plain Python. */
    wchar_t interpreter[MAX_PATH];
    GetModuleFileNameW(NULL, interpreter, MAX_PATH);
    PathRemoveFileSpecW(interpreter);
    PathAppendW(interpreter, INTERPRETER);

    PyConfig config;
    PyConfig_InitPythonConfig(&config);
    config.parse_argv = 0;
    config.isolated = 1;
    check(PyConfig_SetArgv(&config, argc, argv));
    check(PyConfig_SetString(&config, &config.executable, interpreter));
    check(PyConfig_SetString(&config, &config.run_module, MODULE));
    check(Py_InitializeFromConfig(&config));
    return Py_RunMain();
}

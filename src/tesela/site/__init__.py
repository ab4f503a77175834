"""The page with no server: the same Python as `tesela serve`, under Pyodide in a Web Worker.

`building` writes the site's files. `worker` and `workbench` run in the browser, where the modules
in static/ start them: the first beside the page, and the second inside a sandbox.
"""

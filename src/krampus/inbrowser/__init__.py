"""The host of the static edition: the table service in a web worker, under Pyodide, with the browser's storage."""

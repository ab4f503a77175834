"""The dispatcher in a Web Worker, with the browser for its store, its decoder and its encoder."""

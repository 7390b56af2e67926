"""The app and the saved page in real browsers. A package, so that its tests share one browser and server."""

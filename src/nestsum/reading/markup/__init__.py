"""What the XML and HTML formats share."""

"""From a Summary or a Document to the text that is shown or stored."""

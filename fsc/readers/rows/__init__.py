"""From a text file or a sheet to its rows, and the table among them. Cases are read so too."""

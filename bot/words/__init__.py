"""Every sentence for players and hosts, a module for each subject."""

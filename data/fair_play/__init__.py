"""What the watch for dumping keeps. Like hands, it names people by member number alone."""

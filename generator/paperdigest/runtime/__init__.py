"""What a running command needs of the machine: its cores, and a way to show progress."""

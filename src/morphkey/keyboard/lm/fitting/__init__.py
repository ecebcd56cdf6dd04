"""From a corpus to the tables that a keyboard runs on. Nothing here is needed while typing."""

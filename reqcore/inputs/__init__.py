"""What people type: values, settings, what-ifs, recorded times and registers."""

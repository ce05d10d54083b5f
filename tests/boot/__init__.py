"""The appliance, booted under qemu. Run it with `python3 run.py boot-test`."""

"""`python -m dicecam` is the `dicecam` command."""

from dicecam.cli import main

if __name__ == "__main__":
    raise SystemExit(main())

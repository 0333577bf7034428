"""`python -m cluewise` is the `cluewise` command."""

from cluewise.cli import main

if __name__ == "__main__":
    main()

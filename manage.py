#!/usr/bin/env python
from ivsweb.__main__ import main

if __name__ == "__main__":
    main()

from explorer.cli.command import main

raise SystemExit(main())

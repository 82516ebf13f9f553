from feedtrim.cli import main

main()

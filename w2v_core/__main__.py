from w2v_core.cli import main

main()

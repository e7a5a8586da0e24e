print("1. Solve the maze\n2. Quit")
choice = int(input("Choose: "))
if choice == 2:
    raise SystemExit
print("There is no solver yet.")

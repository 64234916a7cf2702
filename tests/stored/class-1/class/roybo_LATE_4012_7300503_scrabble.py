print("OF 5\nTotal 5")

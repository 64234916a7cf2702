import sys, traceback
n = int(input())
print(n)
if n >= 5:
    print([f.name for f in traceback.extract_stack()], sys._getframe().f_back is None, sys.exc_info())
    if n % 2: raise

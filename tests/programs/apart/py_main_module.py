import pickle, sys, os
n = int(input())
print(n)
class Point:
    x: "int" = 1
if n >= 5:
    import __main__, inspect, typing
    print(sorted(globals()), __name__, __package__, __spec__, __doc__)
    print(type(__builtins__).__name__, type(__loader__).__name__, __main__.n)
    print(type(pickle.loads(pickle.dumps(Point()))), typing.get_type_hints(Point))
    print(len(sys.argv), os.path.samefile(sys.argv[0], __file__), inspect.getsource(Point))

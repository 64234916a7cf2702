package tilejudge;

import java.lang.invoke.*;
import java.lang.reflect.Array;

/**
 * Tells whether a run has taken an identity hash. That hash, and so the order of a table of arrays,
 * enums or plain objects, is another in a fresh JVM.
 *
 * <p>The host's flags make identity hashes count upwards, so a gap between two shows that others
 * were handed out. Loading a class and linking a lambda take some too, and are left out.
 */
public final class IdentityHashes {
    private static final int ARRAY_DIMENSIONS = 3;

    private static int last;
    private static int pauses;
    private static boolean areTaken;

    static synchronized void startCounting() {
        if (next() + 1 != next()) Host.giveUp();
        areTaken = false;
        last = next();
    }

    static synchronized boolean wereTaken() {
        return areTaken || next() != last + 1;
    }

    static synchronized void pause() {
        if (pauses++ == 0) areTaken = wereTaken();
    }

    static synchronized void resume() {
        if (--pauses == 0) last = next();
    }

    /** The JVM hashes the types of a call that it links. This does so beforehand. */
    static void hashWithItsArrays(Class<?> type) {
        type.hashCode();
        for (int dimension = 0; dimension < ARRAY_DIMENSIONS; dimension++) {
            type = Array.newInstance(type, 0).getClass();
            type.hashCode();
        }
    }

    /** The program links its lambdas through this, in place of LambdaMetafactory. */
    public static CallSite metafactory(MethodHandles.Lookup caller, String name, MethodType factory,
            MethodType erased, MethodHandle body, MethodType exact)
            throws LambdaConversionException {
        pause();
        try {
            return LambdaMetafactory.metafactory(caller, name, factory, erased, body, exact);
        } finally {
            resume();
        }
    }

    private static int next() {
        return System.identityHashCode(new Object());
    }
}

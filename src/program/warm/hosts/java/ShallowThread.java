package tilejudge;

/**
 * Stands in for Thread, with a part of the stack that was asked for. The JDK's code is compiled in
 * a host that has run for a while, so its frames are smaller, and a stack would hold more of them.
 */
public final class ShallowThread extends Thread {
    private static final int DIVISOR = 8;
    /** The -Xss of the language table. */
    private static final long USUAL_STACK_BYTES = 256 << 20;

    public ShallowThread(Runnable task) {
        this(null, task, "thread", 0);
    }

    public ShallowThread(Runnable task, String name) {
        this(null, task, name, 0);
    }

    public ShallowThread(ThreadGroup group, Runnable task, String name) {
        this(group, task, name, 0);
    }

    public ShallowThread(ThreadGroup group, Runnable task, String name, long stackBytes) {
        super(group, task, name, (stackBytes > 0 ? stackBytes : USUAL_STACK_BYTES) / DIVISOR);
        // The JVM would round a smaller stack up.
        if (stackBytes > 0 && stackBytes < (2 << 20)) Host.giveUp();
    }
}

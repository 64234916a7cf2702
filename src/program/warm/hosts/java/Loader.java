package tilejudge;

import java.util.*;

/** The program's classes, as a fresh JVM would have them. */
final class Loader extends ClassLoader {
    private final Map<String, ClassFile> classes;

    Loader(Map<String, ClassFile> classes) {
        super(Host.class.getClassLoader());
        this.classes = classes;
    }

    /** Whether a run could leave a trace in them. Constants are inlined, and so are never used. */
    static boolean keepState(Collection<ClassFile> classes) {
        Set<String> used = new HashSet<>();
        for (ClassFile file : classes) {
            for (String use : file.uses) used.add(use.substring(use.indexOf('.') + 1));
        }
        for (ClassFile file : classes) {
            if (file.methods.contains("<clinit>()V")) return true;
            if (!Collections.disjoint(file.staticFields, used)) return true;
        }
        return false;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        IdentityHashes.pause();
        try {
            ClassFile file = classes.get(name.replace('.', '/'));
            if (file == null) return super.loadClass(name, resolve);
            Class<?> type = findLoadedClass(name);
            if (type == null) {
                type = defineClass(name, file.patched, 0, file.patched.length);
                IdentityHashes.hashWithItsArrays(type);
            }
            return type;
        } finally {
            IdentityHashes.resume();
        }
    }
}

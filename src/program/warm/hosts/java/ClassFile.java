package tilejudge;

import java.io.*;
import java.nio.ByteBuffer;
import java.util.*;

/** One class of the program: what it refers to, and its bytes as the host loads them. */
final class ClassFile {
    // The tags of the constant pool, from chapter 4 of the JVM specification.
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8;
    private static final int FIELD = 9, METHOD = 10, INTERFACE_METHOD = 11;
    private static final int METHOD_HANDLE = 15, METHOD_TYPE = 16;
    private static final int POOL_COUNT_AT = 8, ACC_STATIC = 8;
    private static final String LAMBDA_LINKER = "java/lang/invoke/LambdaMetafactory.metafactory";

    final String name;
    /** Its superclass, and then its interfaces. */
    final List<String> parents = new ArrayList<>();
    /** The fields and methods that it uses, as CLASS.NAME. */
    final Set<String> uses = new HashSet<>();
    /** Its own methods, each as its name and its descriptor. */
    final Set<String> methods = new HashSet<>();
    final Set<String> staticFields = new HashSet<>();
    /** With System.exit, Thread and the linking of lambdas led to the host. */
    final byte[] patched;

    private final ByteBuffer bytes;
    /** Where each constant starts. */
    private final int[] offsets;

    ClassFile(byte[] file) throws IOException {
        bytes = ByteBuffer.wrap(file);
        skip(POOL_COUNT_AT);
        offsets = new int[next()];
        readPool();
        int poolEnd = bytes.position();
        skip(2);
        name = nameAt(next());
        parents.add(nameAt(next()));
        for (int left = next(); left > 0; left--) parents.add(nameAt(next()));
        for (int left = next(); left > 0; left--) {
            boolean isStatic = (next() & ACC_STATIC) != 0;
            String field = text(next());
            if (isStatic) staticFields.add(field);
            skip(2);
            skipAttributes();
        }
        for (int left = next(); left > 0; left--) {
            skip(2);
            methods.add(text(next()).concat(text(next())));
            skipAttributes();
        }
        for (int offset : offsets) {
            int tag = bytes.get(offset);
            if (tag == FIELD || tag == METHOD || tag == INTERFACE_METHOD) uses.add(useAt(offset));
        }
        patched = patch(poolEnd);
    }

    private void readPool() {
        for (int index = 1; index < offsets.length; index++) {
            offsets[index] = bytes.position();
            int tag = bytes.get();
            if (tag == UTF8) {
                skip(next());
            } else if (tag == LONG || tag == DOUBLE) {
                skip(8);
                // Each takes two places.
                index++;
            } else if (tag == CLASS || tag == STRING || tag == METHOD_TYPE) {
                skip(2);
            } else {
                skip(tag == METHOD_HANDLE ? 3 : 4);
            }
        }
    }

    private void skipAttributes() {
        for (int left = next(); left > 0; left--) {
            skip(2);
            skip(bytes.getInt());
        }
    }

    private byte[] patch(int poolEnd) throws IOException {
        final int host = offsets.length, linker = host + 2, threadName = host + 4;
        if (threadName >= 0xffff) throw new IOException("the constant pool is full");
        ByteBuffer copy = ByteBuffer.wrap(bytes.array().clone());
        copy.putShort(POOL_COUNT_AT, (short) (threadName + 1));
        for (int offset : offsets) {
            int tag = bytes.get(offset);
            if (tag == CLASS && text(number(offset + 1)).equals("java/lang/Thread")) {
                copy.putShort(offset + 1, (short) threadName);
            } else if (tag == METHOD && useAt(offset).equals("java/lang/System.exit")) {
                copy.putShort(offset + 1, (short) host);
            } else if (tag == METHOD && useAt(offset).equals(LAMBDA_LINKER)) {
                copy.putShort(offset + 1, (short) linker);
            }
        }

        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(result);
        out.write(copy.array(), 0, poolEnd);
        writeClass(out, host, "tilejudge/Host");
        writeClass(out, linker, "tilejudge/IdentityHashes");
        writeText(out, "tilejudge/ShallowThread");
        out.write(copy.array(), poolEnd, copy.limit() - poolEnd);
        return result.toByteArray();
    }

    /** Writes two constants: the class, which is number `index`, and its name. */
    private static void writeClass(DataOutput out, int index, String name) throws IOException {
        out.writeByte(CLASS);
        out.writeShort(index + 1);
        writeText(out, name);
    }

    private static void writeText(DataOutput out, String text) throws IOException {
        out.writeByte(UTF8);
        out.writeUTF(text);
    }

    /** The field or method that a constant refers to, as CLASS.NAME. */
    private String useAt(int offset) throws IOException {
        return String.join(".", nameAt(number(offset + 1)), nameAt(number(offset + 3)));
    }

    /** The name in a constant for a class, or for a name and a type. */
    private String nameAt(int index) throws IOException {
        return text(number(offsets[index] + 1));
    }

    private String text(int index) throws IOException {
        int start = offsets[index] + 1;
        InputStream rest = new ByteArrayInputStream(bytes.array(), start, bytes.limit() - start);
        return new DataInputStream(rest).readUTF();
    }

    private int number(int offset) {
        return bytes.getChar(offset);
    }

    private int next() {
        return bytes.getChar();
    }

    private void skip(int count) {
        bytes.position(bytes.position() + count);
    }
}

import java.io.BufferedReader;
import java.io.File;
import java.io.FileWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/**
 * Calls a Java solution on the grid in standard input, and writes its answer to the file that the
 * argument names. The solution's classes are in the folder "classes". It uses no lambda and no "+"
 * of strings on the way to an answer, as either makes a JVM slower to start.
 */
public final class DungeonDriver implements Runnable {
    private static final String FUNCTION = "calculateMinimumHP";

    private final String answerFile;

    private DungeonDriver(String answerFile) {
        this.answerFile = answerFile;
    }

    public static void main(String[] arguments) {
        // A thread is the portable way to get a deep stack.
        new Thread(null, new DungeonDriver(arguments[0]), "solution", 128L << 20).start();
    }

    @Override
    public void run() {
        try {
            Method method = find();
            Object grid = readGrid(method.getParameterTypes()[0] == long[][].class);
            boolean isStatic = Modifier.isStatic(method.getModifiers());
            Object owner = isStatic ? null : create(method.getDeclaringClass());
            method.setAccessible(true);
            leave(String.valueOf(method.invoke(owner, grid)), 0);
        } catch (InvocationTargetException | ExceptionInInitializerError crash) {
            describe(crash.getCause());
            leave("", 1);
        } catch (ReflectiveOperationException | IOException error) {
            cannotLoad(error.toString());
        }
    }

    private Method find() throws ClassNotFoundException {
        List<Method> found = new ArrayList<>();
        collect(new File("classes"), "", found);
        for (Method method : found) {
            if (method.getDeclaringClass().getSimpleName().equals("Solution")) return method;
        }
        if (found.isEmpty()) cannotLoad("it has no " + FUNCTION + " that takes an int[][] alone");
        if (found.size() > 1) {
            cannotLoad("it defines " + FUNCTION + " in several places: keep one, or name its class Solution");
        }
        return found.get(0);
    }

    private static void collect(File folder, String prefix, List<Method> found)
            throws ClassNotFoundException {
        for (File file : folder.listFiles()) {
            String name = prefix.concat(file.getName());
            if (file.isDirectory()) {
                collect(file, name.concat("."), found);
                continue;
            }
            name = name.substring(0, name.length() - ".class".length());
            Class<?> owner = Class.forName(name, false, DungeonDriver.class.getClassLoader());
            for (Method method : owner.getDeclaredMethods()) {
                Class<?>[] types = method.getParameterTypes();
                boolean takesGrid =
                        types.length == 1 && (types[0] == int[][].class || types[0] == long[][].class);
                boolean hasBody = !Modifier.isAbstract(method.getModifiers());
                if (method.getName().equals(FUNCTION) && takesGrid && hasBody) found.add(method);
            }
        }
    }

    /** An inner class is made from an object of the class around it. */
    private static Object create(Class<?> type) throws ReflectiveOperationException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor =
                isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(create(outer)) : constructor.newInstance();
    }

    private static Object readGrid(boolean isLong) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        String[] size = input.readLine().split(" ");
        int rows = Integer.parseInt(size[0]);
        int cols = Integer.parseInt(size[1]);
        int[][] narrow = new int[rows][cols];
        long[][] wide = new long[rows][cols];
        for (int row = 0; row < rows; row++) {
            String[] cells = input.readLine().split(" ");
            for (int col = 0; col < cols; col++) {
                wide[row][col] = narrow[row][col] = Integer.parseInt(cells[col]);
            }
        }
        return isLong ? wide : narrow;
    }

    /** Prints the error, and the innermost few places in the solution. */
    private static void describe(Throwable error) {
        System.err.println(error);
        StackTraceElement[] places = error.getStackTrace();
        for (int i = 0; i < Math.min(places.length, 8); i++) {
            if (places[i].getClassName().contains(".reflect.")) break;
            System.err.println("    at " + places[i]);
        }
    }

    private void cannotLoad(String why) {
        System.err.println(why);
        leave("!cannot load", 1);
    }

    /** Exits at once, whatever threads the solution has started. */
    private void leave(String answer, int status) {
        try (Writer file = new FileWriter(answerFile)) {
            file.write(answer);
        } catch (IOException error) {
            System.err.println(error);
        }
        Runtime.getRuntime().halt(status);
    }
}

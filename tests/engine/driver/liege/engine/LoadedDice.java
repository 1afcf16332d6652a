package liege.engine;

import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Replaces Vassal's random generator: rolls the faces it was given, then a fixed sequence. */
final class LoadedDice extends Random {
    static final LoadedDice INSTANCE = new LoadedDice();
    private static final long serialVersionUID = 1L;

    private final transient Queue<Integer> faces = new ConcurrentLinkedQueue<>();

    private LoadedDice() {
        super(1);
    }

    /** Replaces the queued faces, and returns how many of the previous ones were never rolled. */
    int load(List<String> next) {
        final int unrolled = faces.size();
        faces.clear();
        next.forEach(face -> faces.add(Integer.valueOf(face)));
        return unrolled;
    }

    /** Starts the fixed sequence again from a seed. */
    void restart(String seed) {
        setSeed(Long.parseLong(seed));
    }

    @Override
    public int nextInt(int sides) {
        final Integer face = faces.poll();
        if (face == null) {
            return super.nextInt(sides);
        }
        if (face < 1 || face > sides) {
            throw new Refusal("a die of " + sides + " sides cannot roll " + face);
        }
        return face - 1;
    }
}

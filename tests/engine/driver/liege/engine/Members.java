package liege.engine;

import java.lang.reflect.Field;

/** Accesses, by reflection, the few private fields of Vassal that the tests need. */
final class Members {
    private Members() { }

    static <T> T get(Object owner, String name, Class<T> type) {
        try {
            return type.cast(field(owner, name).get(owner));
        } catch (IllegalAccessException denied) {
            throw new IllegalStateException(denied);
        }
    }

    static void set(Object owner, String name, Object value) {
        try {
            field(owner, name).set(owner, value);
        } catch (IllegalAccessException denied) {
            throw new IllegalStateException(denied);
        }
    }

    private static Field field(Object owner, String name) {
        for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
            for (final Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
        throw new Refusal("this Vassal has no field " + name + " in " + owner.getClass());
    }
}

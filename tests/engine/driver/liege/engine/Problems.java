package liege.engine;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Collects whatever goes wrong in Vassal. As the only appender of its log, it sees Bad Data
 * reports, warnings, errors, and anything written to standard error.
 */
public final class Problems extends AppenderBase<ILoggingEvent> {
    private static final BlockingQueue<Object> PENDING = new LinkedBlockingQueue<>();

    static void add(String kind, String text) {
        PENDING.add(Json.object("kind", kind, "text", text));
    }

    static List<Object> drain() {
        final List<Object> problems = new ArrayList<>();
        PENDING.drainTo(problems);
        return problems;
    }

    static String describe(Throwable thrown) {
        final StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }

    @Override
    protected void append(ILoggingEvent event) {
        // Vassal writes this to standard error after two minutes online with nothing to send.
        if ("Sent keep-alive".equals(event.getFormattedMessage().strip())) {
            return;
        }
        final String trace = event.getThrowableProxy() == null
            ? ""
            : "\n" + ThrowableProxyUtil.asString(event.getThrowableProxy());
        add("log", event.getLoggerName() + ": " + event.getFormattedMessage() + trace);
    }
}

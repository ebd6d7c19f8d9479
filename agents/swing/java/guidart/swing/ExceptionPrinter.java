package guidart.swing;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;

/**
 * guidart reads uncaught exceptions from standard error. This puts them there even if the
 * application has a handler or a log of its own, which still gets them too.
 */
final class ExceptionPrinter implements Thread.UncaughtExceptionHandler {
  private final Thread.UncaughtExceptionHandler next;

  private ExceptionPrinter(Thread.UncaughtExceptionHandler next) {
    this.next = next;
  }

  static void watchThisThread() {
    Thread thread = Thread.currentThread();
    if (!(thread.getUncaughtExceptionHandler() instanceof ExceptionPrinter)) {
      thread.setUncaughtExceptionHandler(
          new ExceptionPrinter(thread.getUncaughtExceptionHandler()));
    }
  }

  @Override
  public void uncaughtException(Thread thread, Throwable exception) {
    PrintStream error = new PrintStream(new FileOutputStream(FileDescriptor.err));
    error.print("Exception in thread \"" + thread.getName() + "\" ");
    exception.printStackTrace(error);
    error.flush();
    next.uncaughtException(thread, exception);
  }
}

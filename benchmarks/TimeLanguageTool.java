// Arguments: a file of sentences, and how many of them only warm up. Prints sentences a second.
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.languagetool.JLanguageTool;
import org.languagetool.Languages;

class TimeLanguageTool {
    public static void main(String[] arguments) throws Exception {
        var checkers = ThreadLocal.withInitial(() -> new JLanguageTool(Languages.getLanguageForShortCode("en-US")));
        List<Callable<Integer>> checks = Files.readAllLines(Path.of(arguments[0])).stream()
            .<Callable<Integer>>map(sentence -> () -> checkers.get().check(sentence).size())
            .toList();
        int warm = Integer.parseInt(arguments[1]);
        var cores = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        cores.invokeAll(checks.subList(0, warm));
        long started = System.nanoTime();
        var results = cores.invokeAll(checks.subList(warm, checks.size()));
        double seconds = (System.nanoTime() - started) / 1e9;
        cores.shutdown();
        for (var result : results) result.get();
        System.out.println(results.size() / seconds);
    }
}

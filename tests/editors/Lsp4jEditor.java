// The client's side of LSP4J, with capabilities like LSP4IJ's. It keeps what the server tells it.
import com.google.gson.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import org.eclipse.lsp4j.*;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.services.*;
import org.eclipse.lsp4j.services.*;

public class Lsp4jEditor implements LanguageClient {
    public interface Server extends LanguageServer {
        @JsonRequest("gdjls/report") CompletableFuture<JsonObject> report(Map<String, Object> params);
        @JsonRequest("gdjls/explain") CompletableFuture<JsonObject> explain(Map<String, Object> params);
        @JsonRequest("gdjls/status") CompletableFuture<JsonObject> status(Map<String, Object> params);
    }

    // clang-format off
    static final ClientCapabilities CAPABILITIES = new MessageJsonHandler(Map.of()).getGson().fromJson("""
        {"general": {"positionEncodings": ["utf-16"]},
         "window": {"workDoneProgress": true, "showMessage": {}},
         "workspace": {
             "configuration": true, "workspaceFolders": true, "executeCommand": {}, "symbol": {},
             "didChangeConfiguration": {"dynamicRegistration": true},
             "workspaceEdit": {"documentChanges": true},
             "codeLens": {"refreshSupport": true}, "inlayHint": {"refreshSupport": true}},
         "textDocument": {
             "codeLens": {}, "inlayHint": {}, "completion": {}, "definition": {}, "references": {},
             "hover": {"contentFormat": ["markdown", "plaintext"]},
             "publishDiagnostics": {"relatedInformation": true, "codeDescriptionSupport": true},
             "codeAction": {
                 "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "source"]}}}}}
        """, ClientCapabilities.class);
    // clang-format on

    final JsonObject settings = new JsonObject();
    final Map<Path, List<Diagnostic>> diagnostics = new ConcurrentHashMap<>();
    final List<String> news = new CopyOnWriteArrayList<>();
    volatile WorkDoneProgressCreateParams progress;

    private CompletableFuture<Void> note(String text) {
        news.add(text);
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void publishDiagnostics(PublishDiagnosticsParams params) {
        diagnostics.put(Path.of(java.net.URI.create(params.getUri())), params.getDiagnostics());
    }

    @Override
    public CompletableFuture<List<Object>> configuration(ConfigurationParams params) {
        return CompletableFuture.completedFuture(List.of(settings));
    }

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams params) {
        return note("asked " + params.getMessage()).thenApply(nothing -> params.getActions().get(0));
    }

    @Override
    public CompletableFuture<Void> createProgress(WorkDoneProgressCreateParams params) {
        progress = params;
        return note("progress created");
    }

    @Override
    public void notifyProgress(ProgressParams params) {
        note("progress " + params.getValue().getLeft().getKind());
    }

    @Override
    public CompletableFuture<Void> registerCapability(RegistrationParams params) {
        return note("registered " + params.getRegistrations().get(0).getMethod());
    }

    @Override
    public CompletableFuture<Void> refreshCodeLenses() {
        return note("refresh lenses");
    }

    @Override
    public CompletableFuture<Void> refreshInlayHints() {
        return note("refresh hints");
    }

    @Override
    public void showMessage(MessageParams params) {
        note(params.getType() + " " + params.getMessage());
    }

    @Override
    public void logMessage(MessageParams params) {
        note("log " + params.getMessage());
    }

    @Override
    public void telemetryEvent(Object event) {
        throw new AssertionError("the server sends no telemetry");
    }
}

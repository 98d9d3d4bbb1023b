import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Guessroom player, for Java 17 or later.
 *
 * <pre>java Player.java URL PIN [NAME]</pre>
 *
 * Make the three strategies below cleverer. The rest talks to the server.
 */
public class Player {
    /** Returns your next guess. Try one that fits all of your guesses so far. */
    static String mastermind(int length, int colors, List<Clue> guesses) {
        return randomCode(length, colors);
    }

    /**
     * Returns "lower", "equal" or "higher". Ace is 1, and seen ends with card.
     * Put "sure " in front to raise the stakes, in a round that has them.
     */
    static String highlow(int card, List<Integer> seen) {
        return "higher";
    }

    /** Returns the four digits to pull on. Try some that fit all of the clues. */
    static String bikelock(List<Clue> clues) {
        return randomCode(4, 10);
    }

    /** A code that was tried, with its digits in the right place and in a wrong one. */
    record Clue(String code, int complete, int partial) {}

    /** Says whether the clue would be true if this were the secret. */
    static boolean fits(String code, Clue clue) {
        int complete = 0;
        int common = 0;
        StringBuilder unmatched = new StringBuilder(code);
        for (int i = 0; i < code.length(); i++) {
            if (code.charAt(i) == clue.code().charAt(i)) {
                complete++;
            }
            int at = unmatched.indexOf(clue.code().substring(i, i + 1));
            if (at >= 0) {
                unmatched.deleteCharAt(at);
                common++;
            }
        }
        return complete == clue.complete() && common - complete == clue.partial();
    }

    static final Random RANDOM = new Random();

    static String randomCode(int length, int colors) {
        StringBuilder code = new StringBuilder();
        while (code.length() < length) {
            code.append(RANDOM.nextInt(colors));
        }
        return code.toString();
    }

    record Move(String name, String value) {}

    /** Chooses a MasterMind code with no colour twice if there are enough, since some games allow no other. */
    static String secretCode(Json board) {
        int length = board.number("length");
        String code = randomCode(length, board.number("colors"));
        return length > board.number("colors") || code.chars().distinct().count() == length ? code : secretCode(board);
    }

    static Move setterMove(String game, Json board) {
        if (game.equals("highlow")) {
            return new Move("flip", "");
        }
        if (game.equals("mastermind")) {
            return board.is("code_set") ? null : new Move("set", secretCode(board));
        }
        if (!board.is("shut")) {
            return new Move("set", randomCode(4, 10));
        }
        return board.text("mode").equals("clues") ? new Move("clue", "") : null;
    }

    static Move guesserMove(String game, Json board, Json hand) {
        if (game.equals("mastermind") && board.is("duel") && !board.is("code_set") && hand.text("chosen").isEmpty()) {
            return new Move("set", secretCode(board));
        }
        if (game.equals("mastermind") && board.is("code_set") && !hand.is("done") && hand.text("backing").isEmpty()) {
            return new Move("guess", mastermind(board.number("length"), board.number("colors"), clues(hand.get("guesses"))));
        }
        if (game.equals("highlow") && board.is("open") && hand.text("call").isEmpty()) {
            List<Integer> seen = board.get("seen").items().stream().map(card -> card.number("value")).toList();
            String call = highlow(board.get("card").number("value"), seen);
            return new Move(board.is("stakes") && call.startsWith("sure ") ? "sure" : "call", call.replaceFirst("^sure ", ""));
        }
        if (!game.equals("bikelock") || !board.is("shut")) {
            return null;
        }
        boolean heist = board.text("mode").equals("heist");
        List<Json> claims = hand.get("claims").items();
        if (heist && claims.isEmpty()) {
            return new Move("claim", "");
        }
        if (!hand.is("can_pull") || !hand.text("backing").isEmpty()) {
            return null;
        }
        return new Move("unlock", heist ? claims.get(0).text("next") : bikelock(clues(board.get("clues"))));
    }

    static List<Clue> clues(Json rows) {
        return rows.items().stream().map(row -> new Clue(row.text("code"), row.number("complete"), row.number("partial"))).toList();
    }

    static Move nextMove(Json view) {
        Json round = view.get("round");
        if (round.fields().isEmpty() || view.is("paused")) {
            return null;
        }
        if (round.is("next")) { // the table's next game, or in a cup the next match
            return new Move("next", "");
        }
        if (round.is("over")) {
            return null;
        }
        return switch (round.get("hand").text("role")) {
            case "setter" -> setterMove(round.text("game"), round.get("board"));
            case "guesser" -> guesserMove(round.text("game"), round.get("board"), round.get("hand"));
            default -> null;
        };
    }

    /** Says what a move came to. */
    static String outcome(Json round) {
        Json hand = round.get("hand");
        if (round.text("game").equals("mastermind") && !hand.get("guesses").items().isEmpty() && hand.text("backing").isEmpty()) {
            List<Clue> guesses = clues(hand.get("guesses"));
            Clue last = guesses.get(guesses.size() - 1);
            return last.code() + ": " + last.complete() + " exact, " + last.partial() + " near";
        }
        return round.text("game").equals("bikelock") && hand.text("role").equals("guesser") && !hand.is("locked") ? "open!" : "sent";
    }

    public static void main(String[] args) throws InterruptedException, IOException {
        if (args.length < 2) {
            stop("Run it as: java Player.java URL PIN [NAME]");
        }
        String url = (args[0].contains("://") ? "" : "http://") + args[0].replaceAll("/+$", "");
        String name = args.length > 2 ? args[2] : "Java";
        Path saved = Path.of("guessroom-" + URLEncoder.encode(name, StandardCharsets.UTF_8) + ".token"); // the next run keeps the seat
        Json view = send(url + "/join", Files.exists(saved) ? Files.readString(saved) : "", "pin", args[1], "name", name);
        String room = url + "/rooms/" + view.text("room");
        String token = view.text("token");
        Files.writeString(saved, token);
        String reported = "";
        System.out.println("Seated as " + view.get("you").text("name") + ".");
        while (!view.is("closed")) {
            Json round = view.get("round");
            if (!round.fields().isEmpty() && round.is("ended") && !round.text("number").equals(reported)) {
                reported = round.text("number");
                System.out.println("Round " + reported + " is over: " + room + "/rounds/" + reported + "?seat=" + view.get("you").text("seat"));
            }
            Move move = nextMove(view);
            if (move != null) {
                System.out.print(move.name() + " " + move.value() + " -> ");
            }
            Json reply = move == null
                    ? send(room + "?after=" + view.text("version"), token)
                    : send(room + "/moves", token, "move", move.name(), "value", move.value(), "turn", view.get("you").text("turn"));
            if (move != null) {
                System.out.println(reply == null ? "not now" : outcome(reply.get("round")));
            }
            while (reply == null) {
                reply = send(room, token);
            }
            view = reply;
        }
    }

    static final HttpClient HTTP = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** Returns the reply, or null after a pause if it is worth trying again. Fields are names and values in turn. */
    static Json send(String url, String token, String... fields) throws InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url)).timeout(Duration.ofSeconds(40))
                .header("Accept", "application/json").header("Authorization", "Bearer " + token);
        List<String> form = new ArrayList<>();
        for (int i = 0; i < fields.length; i += 2) {
            form.add(fields[i] + "=" + URLEncoder.encode(fields[i + 1], StandardCharsets.UTF_8));
        }
        if (!form.isEmpty()) {
            request.header("Content-Type", "application/x-www-form-urlencoded").POST(HttpRequest.BodyPublishers.ofString(String.join("&", form)));
        }
        try {
            HttpResponse<String> response = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            int status = response.statusCode();
            boolean ours = response.body().startsWith("{");
            if (status == 200 && ours) {
                return Json.parse(response.body());
            }
            if (url.endsWith("/join") || (status < 500 && status != 409 && status != 429)) {
                stop(ours ? Json.parse(response.body()).get("error").text("message") : url + " is not a Guessroom server.");
            }
        } catch (IOException trouble) {
            if (url.endsWith("/join")) {
                stop("Cannot reach " + url + ": " + trouble);
            }
        }
        Thread.sleep(1000);
        return null;
    }

    static void stop(String reason) {
        System.err.println(reason);
        System.exit(1);
    }

    /** A JSON value, which Java's own library cannot read. Only one of its parts is filled. */
    record Json(String text, List<Json> items, Map<String, Json> fields) {
        static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"|[\\[\\]{}]|[^\\s\\[\\]{}:,]+");
        static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(....)|(.))");

        static Json parse(String source) {
            Matcher tokens = TOKEN.matcher(source);
            return next(tokens);
        }

        /** Returns the next value, or null at the end of a list or an object. */
        static Json next(Matcher tokens) {
            String token = tokens.find() ? tokens.group() : "]";
            if (token.equals("]") || token.equals("}")) {
                return null;
            }
            Json value = new Json(token.startsWith("\"") ? unquote(token) : token, new ArrayList<>(), new HashMap<>());
            for (Json item; (token.equals("[") || token.equals("{")) && (item = next(tokens)) != null;) {
                if (token.equals("[")) {
                    value.items.add(item);
                } else {
                    value.fields.put(item.text, next(tokens));
                }
            }
            return value;
        }

        static String unquote(String token) {
            return ESCAPE.matcher(token.substring(1, token.length() - 1)).replaceAll(escape -> Matcher.quoteReplacement(
                    escape.group(1) == null ? escape.group(2) : Character.toString(Integer.parseInt(escape.group(1), 16))));
        }

        Json get(String name) {
            return fields.get(name);
        }

        String text(String name) {
            return fields.containsKey(name) ? get(name).text : "";
        }

        int number(String name) {
            return Integer.parseInt(text(name));
        }

        boolean is(String name) {
            return text(name).equals("true");
        }
    }
}

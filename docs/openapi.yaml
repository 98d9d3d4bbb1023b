openapi: "3.0.3"
info:
  title: Guessroom
  version: "1"
  description: "Send Accept: application/json. Forms are taken as well as JSON. Later releases may add fields and values, but never change one."
security: [{token: []}]
paths:
  /:
    get:
      summary: The listed rooms
      security: []
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Rooms"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /healthz:
    get:
      summary: Whether moves can be stored
      security: []
      responses:
        "200": {description: Done, content: {text/plain: {}}}
        "503": {description: Moves cannot be stored, content: {text/plain: {}}}
        default: {$ref: "#/components/responses/Refusal"}
  /rooms:
    post:
      summary: Make a room
      security: []
      requestBody:
        content:
          application/json: {schema: {type: object, properties: {title: {type: string}, password: {type: string}}}}
      responses: {"200": {$ref: "#/components/responses/View"}, default: {$ref: "#/components/responses/Refusal"}}
  /practice:
    post:
      summary: Start a round alone
      security: []
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewRound"}}}}
      responses: {"200": {$ref: "#/components/responses/View"}, default: {$ref: "#/components/responses/Refusal"}}
  /friends:
    post:
      summary: "Make a room for friends, in which the caller plays"
      security: []
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [name, game], properties: {name: {type: string}, game: {type: string}, password: {type: string}}}
      responses: {"200": {$ref: "#/components/responses/View"}, default: {$ref: "#/components/responses/Refusal"}}
  /join:
    post:
      summary: Take a seat
      security: []
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                pin: {type: string}
                key: {type: string}
                name: {type: string}
                pick: {type: boolean}
                instead: {type: integer}
      responses: {"200": {$ref: "#/components/responses/View"}, default: {$ref: "#/components/responses/Refusal"}}
  /watch:
    post:
      summary: Find a room to watch
      security: []
      requestBody: {content: {application/json: {schema: {type: object, properties: {pin: {type: string}, key: {type: string}}}}}}
      responses: {"200": {$ref: "#/components/responses/View"}, default: {$ref: "#/components/responses/Refusal"}}
  /teachers:
    post:
      summary: "Make an account, with the rooms that the caller’s token hosts"
      security: []
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [username, passphrase]
              properties: {username: {type: string}, passphrase: {type: string}, password: {type: string}, own_device: {type: boolean}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/SignIn"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /sign-in:
    post:
      summary: Get a new token for an account
      security: []
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [username, passphrase]
              properties:
                username: {type: string}
                passphrase: {type: string}
                own_device: {type: boolean, description: "The token lasts a year, and not 12 hours"}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/SignIn"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /sign-out:
    post:
      summary: End the caller’s token
      responses:
        "200": {description: Done, content: {application/json: {schema: {type: object, properties: {signed_out: {type: boolean}}}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /classes:
    get:
      summary: A teacher’s rooms
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Classes"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  /plans:
    get:
      summary: The plans that are built in, and then the caller’s own
      security: [{}, {token: []}]
      responses: {"200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Plans"}}}}, default: {$ref: "#/components/responses/Refusal"}}
    post:
      summary: Make an empty plan, or a copy of one
      requestBody: {content: {application/json: {schema: {type: object, properties: {title: {type: string}, copy: {type: string, description: A plan’s id}}}}}}
      responses: {"200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Plan"}}}}, default: {$ref: "#/components/responses/Refusal"}}
  /plans/files:
    post:
      summary: Add the plan in a file of up to 256 KiB
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/PlanFile"}}}}
      responses: {"200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Plan"}}}}, default: {$ref: "#/components/responses/Refusal"}}
  "/plans/{plan}":
    get:
      summary: One plan
      parameters: [{$ref: "#/components/parameters/plan"}]
      responses: {"200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Plan"}}}}, default: {$ref: "#/components/responses/Refusal"}}
  "/plans/{plan}/file":
    get:
      summary: A plan as a file
      parameters: [{$ref: "#/components/parameters/plan"}]
      responses: {"200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/PlanFile"}}}}, default: {$ref: "#/components/responses/Refusal"}}
  "/rooms/{id}/plans":
    post:
      summary: Keep the present lesson as a plan
      parameters: [{$ref: "#/components/parameters/id"}]
      responses: {"200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Plan"}}}}, default: {$ref: "#/components/responses/Refusal"}}
  "/rooms/{id}":
    get:
      summary: The caller’s view
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/after"}, {$ref: "#/components/parameters/round"}, {$ref: "#/components/parameters/table"}]
      responses: {"200": {$ref: "#/components/responses/View"}, default: {$ref: "#/components/responses/Refusal"}}
  "/rooms/{id}/watch":
    get:
      summary: A spectator’s view
      security: []
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/after"}, {$ref: "#/components/parameters/round"}, {$ref: "#/components/parameters/table"}]
      responses: {"200": {$ref: "#/components/responses/View"}, default: {$ref: "#/components/responses/Refusal"}}
  "/rooms/{id}/screen":
    get:
      summary: "The projector’s view, for the host"
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/after"}]
      responses: {"200": {$ref: "#/components/responses/View"}, default: {$ref: "#/components/responses/Refusal"}}
  "/rooms/{id}/rounds":
    post:
      summary: "Start a round, as the host"
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/key"}]
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/NewRound"}}}}
      responses: {"200": {$ref: "#/components/responses/View"}, default: {$ref: "#/components/responses/Refusal"}}
  "/rooms/{id}/moves":
    post:
      summary: Make a move
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/key"}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [move]
              properties:
                round: {type: integer, description: "The latest in class, or homework that is open"}
                move:
                  type: string
                  enum: [set, guess, shuffle, cut, flip, call, sure, clue, spin, unlock, pass, claim, release, next, skip, hint, ladder, race]
                value: {type: string}
                turn: {type: string}
      responses: {"200": {$ref: "#/components/responses/View"}, default: {$ref: "#/components/responses/Refusal"}}
  "/rooms/{id}/controls":
    post:
      summary: "Give an order, as the host"
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/key"}]
      requestBody:
        content:
          application/json:
            schema:
              type: object
              required: [action]
              properties:
                action:
                  type: string
                  enum: [add_computer, add_teacher, add_time, advance, archive, choose_teams, class_list, close, close_watch, cover, decide, delete, end, end_cover, end_lesson, feature, finish, free_seat, go_to_step, hand_over, hide_names, keep, keep_name, leave_plan, let_in, list, lock, merge, name_teams, new_code, new_lesson, new_pin, next_step, nudge, open_watch, pause, pick_name, picked_names, play, plenary, preview_class, readmit, remove, remove_after, remove_teacher, rename, replay, resume, review, rules, scores, set_due, set_level, short_name, show_code, show_names, show_taps, sit_out, team, teams, title, transfer, turn_away, typed_names, unarchive, unlist, unlock, use_plan]
                seat:
                  description: One, several with commas, or a list
                  oneOf: [{type: string}, {type: integer}, {type: array, items: {type: integer}}]
                value: {type: string}
                turn: {type: string}
                round: {type: integer, description: "The latest in class, or homework that is open"}
                game: {type: string, description: For set_level}
                table: {type: integer, description: For advance and hand_over}
                tap: {type: integer, description: "For free_seat: one of those that show_taps gives"}
                first_column: {type: string, description: "Of a class list: the column of first or whole names, from 1, or every"}
                last_column: {type: integer, description: And that of surnames}
                class_title: {type: string, description: "For class_list: the title of a room that has none"}
      responses:
        "200":
          description: Done
          content:
            application/json:
              schema: {anyOf: [{$ref: "#/components/schemas/View"}, {$ref: "#/components/schemas/Gone"}]}
        default: {$ref: "#/components/responses/Refusal"}
  "/rooms/{id}/team":
    post:
      summary: "Join a team, while the host lets players choose"
      parameters: [{$ref: "#/components/parameters/id"}]
      requestBody: {content: {application/json: {schema: {type: object, required: [value], properties: {value: {type: integer}}}}}}
      responses: {"200": {$ref: "#/components/responses/View"}, default: {$ref: "#/components/responses/Refusal"}}
  "/rooms/{id}/calls":
    post:
      summary: "Call along in High-Low, with any token of 26 letters from A to Z"
      parameters: [{$ref: "#/components/parameters/id"}]
      requestBody:
        content:
          application/json:
            schema: {type: object, required: [value], properties: {value: {type: string, enum: [lower, equal, higher]}, round: {type: integer}, table: {type: integer}}}
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Calls"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  "/rooms/{id}/ask":
    post:
      summary: "Ask the host for a new seat, with a token whose seat was removed"
      parameters: [{$ref: "#/components/parameters/id"}]
      requestBody: {content: {application/json: {schema: {type: object, properties: {name: {type: string}}}}}}
      responses:
        "200": {description: Asked, content: {application/json: {schema: {type: object, properties: {asked: {type: boolean}}}}}}
        default: {$ref: "#/components/responses/Refusal"}
  "/rooms/{id}/leave":
    post:
      summary: Give up the seat
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Gone"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  "/rooms/{id}/rounds/{n}":
    get:
      summary: A finished round and its review
      security: []
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/n"}, {$ref: "#/components/parameters/table"}, {$ref: "#/components/parameters/game"}, {$ref: "#/components/parameters/seat"}]
      responses: {"200": {$ref: "#/components/responses/View"}, default: {$ref: "#/components/responses/Refusal"}}
  "/rooms/{id}/rounds/{n}/replay":
    get:
      summary: A step of a finished round
      security: []
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/n"}, {$ref: "#/components/parameters/table"}, {$ref: "#/components/parameters/game"}, {$ref: "#/components/parameters/step"}, {$ref: "#/components/parameters/seat"}]
      responses: {"200": {$ref: "#/components/responses/View"}, default: {$ref: "#/components/responses/Refusal"}}
  "/rooms/{id}/rounds/{n}/standings":
    get:
      summary: "A finished round at own pace of ten games or more, ranked"
      security: []
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/n"}]
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Standings"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  "/rooms/{id}/results":
    get:
      summary: "The rounds that count, for the host"
      parameters: [{$ref: "#/components/parameters/id"}]
      responses:
        "200": {description: Done, content: {application/json: {schema: {$ref: "#/components/schemas/Results"}}}}
        default: {$ref: "#/components/responses/Refusal"}
  "/rooms/{id}/results.csv":
    get:
      summary: "The results, for the host"
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/now"}]
      responses:
        "200": {description: Done, content: {text/csv: {}}}
        default: {$ref: "#/components/responses/Refusal"}
  "/rooms/{id}/results.xlsx":
    get:
      summary: "The results as a workbook, for the host"
      parameters: [{$ref: "#/components/parameters/id"}, {$ref: "#/components/parameters/now"}]
      responses:
        "200": {description: Done, content: {application/vnd.openxmlformats-officedocument.spreadsheetml.sheet: {}}}
        default: {$ref: "#/components/responses/Refusal"}
components:
  securitySchemes: {token: {type: http, scheme: bearer}}
  parameters:
    plan: {name: plan, in: path, required: true, schema: {type: string}}
    id: {name: id, in: path, required: true, schema: {type: string}, description: The room}
    "n": {name: "n", in: path, required: true, schema: {type: integer}, description: "The round, from 1"}
    round: {name: round, in: query, schema: {type: integer}, description: "The latest in class, or homework that is open"}
    table: {name: table, in: query, schema: {type: integer}}
    game: {name: game, in: query, schema: {type: integer}, description: "At that table, from 1"}
    key: {name: Idempotency-Key, in: header, schema: {type: string}, description: Makes the request safe to send again}
    now: {name: now, in: query, schema: {type: integer}, description: "With 1, skills that are not worked out yet are left empty"}
    after: {name: after, in: query, schema: {type: integer}, description: Waits up to 20 s for a later version}
    step: {name: step, in: query, schema: {type: integer}, description: From 1}
    seat: {name: seat, in: query, schema: {type: integer}, description: The guesser to follow}
  responses:
    View:
      description: The room as the caller may know it
      content: {application/json: {schema: {$ref: "#/components/schemas/View"}}}
    Refusal:
      description: Nothing changed
      content: {application/json: {schema: {$ref: "#/components/schemas/Refusal"}}}
  schemas:
    View:
      type: object
      required: [room, title, version, finished, closed, paused, locked, players, teams, round]
      properties:
        room: {type: string}
        title: {type: string}
        version: {type: integer}
        finished: {type: boolean}
        closed: {type: boolean}
        paused: {type: boolean}
        locked: {type: boolean}
        lesson: {type: integer, description: "The present one, from 1"}
        talk: {type: string, description: What the class is talking over}
        plan: {$ref: "#/components/schemas/Teaching"}
        in_lesson: {type: boolean, description: Only in a class}
        archived: {type: boolean}
        names: {type: array, items: {type: string}, description: After preview_class and class_list}
        codes: {type: array, items: {$ref: "#/components/schemas/Slip"}, description: After class_list}
        watching: {type: boolean, description: Spectators are allowed}
        players: {type: array, items: {$ref: "#/components/schemas/Player"}}
        teams: {type: array, items: {$ref: "#/components/schemas/Team"}}
        round: {nullable: true, allOf: [{$ref: "#/components/schemas/Round"}]}
        you: {$ref: "#/components/schemas/You"}
        token: {type: string, description: Only on taking a seat}
        pin: {type: string, description: Only for the host}
        key: {type: string, description: Only for the host}
        listed: {type: boolean}
        expires: {type: string, format: date-time, nullable: true, description: When the room is deleted unless it changes}
        seats: {type: array, items: {$ref: "#/components/schemas/Seat"}}
        tables: {type: array, items: {$ref: "#/components/schemas/Table"}, description: "For the host and spectators, unless the format is class"}
        bracket: {type: array, items: {$ref: "#/components/schemas/Match"}, description: "In a cup, the matches whose sides are both known"}
        champion: {type: integer, description: The side that has won the cup}
        cup_of_teams: {type: boolean, description: "The cup’s sides are teams, and not seats"}
        featured: {type: integer, description: The table whose match the projector shows}
        homework: {$ref: "#/components/schemas/Homework"}
        all_homework: {type: array, items: {$ref: "#/components/schemas/Homework"}, description: "All that is open to the caller, of which homework is the first"}
        asks: {type: array, items: {$ref: "#/components/schemas/Ask"}}
        pass: {$ref: "#/components/schemas/Pass"}
        left_out: {type: array, items: {type: string}, description: The lines of a class list that gave no name}
        taps: {type: array, items: {$ref: "#/components/schemas/Tap"}}
        review: {$ref: "#/components/schemas/Review"}
        step: {type: integer, description: Only in a replay}
        steps: {type: integer, description: Only in a replay}
    SignIn:
      type: object
      required: [teacher, token]
      properties:
        teacher: {type: string, description: The username}
        token: {type: string, description: It is the host in each of the teacher’s rooms}
    Classes:
      type: object
      required: [rooms]
      properties:
        rooms: {type: array, items: {type: object, required: [room, title], properties: {room: {type: string}, title: {type: string}}}}
    Plans:
      type: object
      required: [plans]
      properties:
        plans: {type: array, items: {$ref: "#/components/schemas/Plan"}}
    Plan:
      type: object
      required: [id, title, steps, built_in]
      properties:
        id: {type: string}
        title: {type: string}
        steps: {type: array, items: {$ref: "#/components/schemas/PlanStep"}}
        built_in: {type: boolean}
    PlanFile:
      type: object
      required: [guessroom_plan, title, steps]
      properties:
        guessroom_plan: {type: integer, enum: [1], description: The version of the file}
        title: {type: string}
        steps: {type: array, maxItems: 100, items: {$ref: "#/components/schemas/PlanStep"}}
    Teaching:
      description: The plan that the room has taken up. Only the host has it
      type: object
      required: [title, steps, step]
      properties:
        title: {type: string}
        steps: {type: array, items: {$ref: "#/components/schemas/PlanStep"}}
        step: {type: integer, description: "The present step, from 1, or 0 before the first"}
    PlanStep:
      type: object
      required: [kind]
      properties:
        kind: {type: string, enum: [round, rules, plenary, talk, scores]}
        game: {type: string}
        setter: {type: string, enum: [computer, host, next]}
        options: {type: object, additionalProperties: {type: string}, description: "A round’s other fields, as in NewRound"}
        days: {type: integer, description: Homework is due so many days after its step is taken}
        text: {type: string, description: The question to talk over}
        note: {type: string}
        minutes: {type: integer}
    You:
      type: object
      required: [seat, side, name, turn, host]
      properties:
        seat: {type: integer}
        side: {type: integer}
        name: {type: string}
        turn: {type: string, description: Send it with a move to make that safe to repeat}
        host: {type: boolean}
        code: {type: string, description: "The personal code, unless the caller has only given a listed name"}
        levels: {$ref: "#/components/schemas/Levels"}
        daily: {$ref: "#/components/schemas/Daily"}
    Slip:
      type: object
      required: [seat, name, code]
      properties:
        seat: {type: integer}
        name: {type: string}
        code: {type: string}
    Standings:
      type: object
      required: [ranked_by, lines]
      properties:
        ranked_by: {type: string, enum: [points, skill]}
        lines: {type: array, items: {$ref: "#/components/schemas/Standing"}}
    Standing:
      type: object
      required: [seat, rank, games, mean, margin, worst, failures, unplayed, too_close]
      properties:
        seat: {type: integer, description: "0 is the hard computer, whose rank is 0"}
        rank: {type: integer}
        games: {type: integer}
        mean: {type: number}
        margin: {type: number, description: "95%"}
        worst: {type: number}
        failures: {type: integer}
        unplayed: {type: integer}
        too_close: {type: boolean, description: To the player above}
    Player:
      type: object
      required: [seat, name, team, kind, present]
      properties:
        seat: {type: integer}
        points: {type: integer, description: "In a class only the host has everybody’s. Others have their own and the leaders’"}
        rank: {type: integer, description: As points}
        name: {type: string, description: In a class the short one}
        team: {type: integer, description: Or 0}
        lesson_points: {type: integer, description: "From the second lesson on. Points and rank are over them all"}
        kind: {type: string, enum: [person, program, computer]}
        present: {type: boolean}
    Match:
      type: object
      required: [stage, table, sides, winner, decided_by, playing]
      properties:
        stage: {type: integer, description: From 1}
        table: {type: integer}
        sides: {type: array, items: {type: integer}}
        winner: {type: integer, description: 0 until there is one}
        decided_by: {type: string, enum: ["", points, skill, another_game, lot, host, walkover]}
        playing: {type: boolean}
    Team:
      type: object
      required: [team, points, rank, seats]
      properties:
        name: {type: string, description: If the host has given it one}
        team: {type: integer}
        points: {type: integer}
        rank: {type: integer}
        seats: {type: array, items: {type: integer}}
    Seat:
      type: object
      required: [seat, team, name, withheld, state]
      properties:
        seat: {type: integer}
        team: {type: integer}
        name: {type: string, description: The whole one}
        short_name: {type: string, description: As players has it}
        withheld: {type: string}
        state: {type: string, enum: [here, away, finished, stuck, left, removed, expected]}
        listed: {type: boolean, description: On the class list}
        solved: {type: boolean, description: Their game has earned them points}
        levels: {$ref: "#/components/schemas/Levels"}
    Table:
      type: object
      required: [table, seats, setter, game_number, over]
      properties:
        table: {type: integer, description: "Its team's number, or at own pace its seat's"}
        seats: {type: array, items: {type: integer}}
        setter: {type: integer}
        game_number: {type: integer}
        over: {type: boolean}
    Homework:
      type: object
      required: [round, game, games, due]
      properties:
        round: {type: integer}
        game: {type: string}
        games: {type: integer}
        due: {type: string, format: date-time}
        catches_up: {type: integer, description: The round that it gives again}
    Results:
      type: object
      required: [rounds]
      properties:
        rounds: {type: array, items: {$ref: "#/components/schemas/Played"}}
    Played:
      type: object
      required: [number, lesson, game, format, lines]
      properties:
        number: {type: integer}
        lesson: {type: integer, description: In which it was started}
        game: {type: string}
        format: {type: string, enum: [class, wall, tables, own_pace, cup]}
        lines: {type: array, items: {$ref: "#/components/schemas/Line"}}
        bracket: {type: array, items: {$ref: "#/components/schemas/Match"}, description: "In a cup, the matches whose sides are both known"}
        champion: {type: integer, description: The side that has won the cup}
        cup_of_teams: {type: boolean, description: "The cup’s sides are teams, and not seats"}
    Line:
      type: object
      required: [seat, state, points, games, mean_guesses, worst_guesses, failures]
      properties:
        seat: {type: integer}
        state: {type: string, enum: [done, started, missing]}
        points: {type: integer, nullable: true, description: "Null for the missing, and the credit for one who only set"}
        games: {type: integer, description: Finished as a guesser}
        mean_guesses: {type: number, nullable: true, description: Over the games that earned points}
        worst_guesses: {type: integer, nullable: true}
        failures: {type: integer, description: Finished games that earned none}
    Ask:
      type: object
      required: [number, name, seat, in_use]
      properties:
        number: {type: integer, description: The value for let_in or turn_away}
        name: {type: string, description: Empty if it looks rude}
        seat: {type: integer, description: "That they say is theirs, or 0 for a new one"}
        in_use: {type: boolean, description: A device has that seat open}
    Pass:
      type: object
      required: [code, link]
      properties:
        code: {type: string}
        link: {type: string}
    Tap:
      type: object
      required: [tap, at, rounds]
      properties:
        tap: {type: integer}
        at: {type: string, format: date-time}
        rounds: {type: integer, description: How many the device has played under the name}
        dropped: {type: boolean}
    Round:
      type: object
      required: [number, game, setter, over, seconds_left, board]
      properties:
        number: {type: integer}
        game: {type: string, enum: [mastermind, highlow, bikelock]}
        setter: {type: integer, description: "0 is the computer"}
        over: {type: boolean, description: "The game at this table is over. For somebody at no table, the round is over"}
        ended: {type: boolean, description: The whole round is over}
        format: {type: string, enum: [class, wall, tables, own_pace, cup]}
        table: {type: integer, description: "0 for the whole class, and for somebody at no table"}
        game_number: {type: integer, description: "At that table, from 1"}
        games: {type: integer, description: "At each table, or 0 for until the round ends"}
        next: {type: boolean, description: The caller may make the move next}
        due: {type: string, format: date-time, description: Only of homework}
        seconds_left: {type: integer, nullable: true}
        board: {nullable: true, allOf: [{$ref: "#/components/schemas/Board"}], description: "Null in the review of a class’s round, but for the host"}
        hand: {$ref: "#/components/schemas/Hand"}
        audience: {type: object, additionalProperties: {type: integer}, description: "How many spectators made each call on the card that was last turned, if any did"}
        level: {type: integer, description: Of a made puzzle}
    Calls:
      type: object
      description: A spectator’s, in this game
      required: [call, made, right]
      properties:
        call: {type: string, description: On the card that is showing}
        made: {type: integer, description: On those that have turned}
        right: {type: integer}
    Board:
      anyOf: [{$ref: "#/components/schemas/MasterMindBoard"}, {$ref: "#/components/schemas/HighLowBoard"}, {$ref: "#/components/schemas/BikeLockBoard"}]
    Hand:
      anyOf: [{$ref: "#/components/schemas/MasterMindHand"}, {$ref: "#/components/schemas/HighLowHand"}, {$ref: "#/components/schemas/BikeLockHand"}]
    Review:
      anyOf: [{$ref: "#/components/schemas/MasterMindReview"}, {$ref: "#/components/schemas/HighLowReview"}, {$ref: "#/components/schemas/BikeLockReview"}, {$ref: "#/components/schemas/PuzzleReview"}]
    Levels:
      type: object
      description: By game. A seat in the host’s list has only those that it has begun
      additionalProperties: {type: integer}
    Daily:
      type: object
      description: The first answer to the latest puzzle of the day that the seat has tried
      required: [day]
      properties:
        day: {type: string, format: date}
        right: {type: boolean}
        hinted: {type: boolean}
        streak: {type: integer}
    Puzzle:
      type: object
      description: Only a puzzle’s board has it
      required: [guessers, answered, split]
      properties:
        guessers: {type: array, items: {type: integer}}
        answered: {type: array, items: {type: integer}}
        split: {type: array, items: {$ref: "#/components/schemas/Answer"}, description: "The first answers, once the game is over"}
    Answer:
      type: object
      required: [value, right]
      properties:
        value: {type: string}
        right: {type: boolean}
        count: {type: integer, description: Only in a split}
    Attempt:
      type: object
      required: [answers, hints, hinted, points, may_hint]
      properties:
        seat: {type: integer, description: Only in a review}
        answers: {type: array, items: {$ref: "#/components/schemas/Answer"}}
        hints: {type: integer}
        hinted: {type: boolean, description: A hint came before the first answer}
        points: {type: integer}
        may_hint: {type: boolean}
    Step:
      anyOf: [{$ref: "#/components/schemas/MasterMindStep"}, {$ref: "#/components/schemas/HighLowStep"}]
    MasterMindStep:
      type: object
      required: [kind, rows, place, crossed, left]
      properties:
        kind: {type: string, enum: [no_pins, no_exact, all_pins, one_row, two_rows, what_if, choice]}
        rows: {type: array, items: {type: integer}, description: From 1}
        place: {type: integer, description: "From 1, or 0 for every place"}
        crossed: {type: array, items: {type: string}, description: The colours that go from each place}
        left: {type: array, items: {type: string}, description: Those that stay}
    HighLowStep:
      type: object
      required: [call, left]
      properties:
        call: {type: string, enum: [lower, equal, higher]}
        left: {type: integer, description: How many cards in the deck would make it right}
    PuzzleReview:
      type: object
      required: [steps, attempts]
      properties:
        steps: {type: array, items: {$ref: "#/components/schemas/Step"}}
        attempts: {type: array, items: {$ref: "#/components/schemas/Attempt"}}
    Feedback:
      type: object
      required: [complete, partial]
      properties:
        complete: {type: integer}
        partial: {type: integer}
    Guess:
      type: object
      required: [code, complete, partial]
      properties:
        code: {type: string}
        complete: {type: integer}
        partial: {type: integer}
    Proposal:
      type: object
      required: [code, backers]
      properties:
        code: {type: string}
        backers: {type: array, items: {type: integer}}
        computers: {type: array, items: {type: integer}, description: The backers whose votes count only while no person has one}
    Count:
      type: object
      required: [remaining, exact]
      properties:
        remaining: {type: integer}
        exact: {type: boolean, description: False for an estimate}
    MasterMindBoard:
      type: object
      required: [length, colors, limit, shared, code_set, sides, guesses, proposals]
      properties:
        length: {type: integer}
        colors: {type: integer}
        limit: {type: integer, description: "0 for none"}
        shared: {type: boolean}
        code_set: {type: boolean}
        scrambled: {type: boolean, description: Each side has its own disguise of the code}
        duel: {type: boolean, description: The sides choose each other’s codes}
        open_boards: {type: boolean, description: Anyone sees the guesses as they are made}
        code: {type: string, description: Once the round is over}
        sides: {type: array, items: {$ref: "#/components/schemas/MasterMindSide"}}
        guesses: {type: array, items: {$ref: "#/components/schemas/Guess"}, description: Of a shared board}
        proposals: {type: array, items: {$ref: "#/components/schemas/Proposal"}}
        hint: {$ref: "#/components/schemas/Count"}
        no_repeats: {type: boolean, description: The code has no colour twice}
        given: {type: array, items: {$ref: "#/components/schemas/Guess"}, description: A puzzle’s rows}
        puzzle: {$ref: "#/components/schemas/Puzzle"}
    MasterMindSide:
      type: object
      required: [side, seats, feedback, solved, done]
      properties:
        side: {type: integer}
        seats: {type: array, items: {type: integer}}
        feedback: {type: array, items: {$ref: "#/components/schemas/Feedback"}}
        guesses: {type: array, items: {$ref: "#/components/schemas/Guess"}, description: "Empty until the game is over, unless boards are open"}
        held: {type: integer, description: "How many rows are left out for now, since they would help a rival"}
        chose: {type: boolean, description: "In a duel, the side has chosen a code"}
        solved: {type: boolean}
        done: {type: boolean}
    Scramble:
      type: object
      description: "How a guesser's code came from the setter's, once the game is over"
      required: [colors, places]
      properties:
        colors: {type: array, items: {type: integer}, description: What each colour became}
        places: {type: array, items: {type: integer}, description: "Which of the setter's places each place took, from 0"}
    MasterMindHand:
      type: object
      required: [role, guesses, solved, done, proposals, backing, boards]
      properties:
        role: {type: string, enum: [setter, guesser, onlooker]}
        code: {type: string, description: "For the setter, and once the game is over a guesser's own"}
        chosen: {type: string, description: "In a duel, the code that the side has chosen"}
        scramble: {$ref: "#/components/schemas/Scramble"}
        guesses: {type: array, items: {$ref: "#/components/schemas/Guess"}}
        solved: {type: boolean}
        done: {type: boolean}
        proposals: {type: array, items: {$ref: "#/components/schemas/Proposal"}}
        backing: {type: string}
        hint: {$ref: "#/components/schemas/Count"}
        boards: {type: array, items: {$ref: "#/components/schemas/OpenBoard"}, description: For those who know the code}
        attempt: {$ref: "#/components/schemas/Attempt"}
        steps: {type: array, items: {$ref: "#/components/schemas/Step"}, description: Those that hints have shown}
    OpenBoard:
      type: object
      required: [side, guesses]
      properties:
        side: {type: integer}
        guesses: {type: array, items: {$ref: "#/components/schemas/Guess"}}
    MasterMindReview:
      type: object
      required: [code, codes, searched, sides, spread, unsolved, openings, best_reasoned]
      properties:
        code: {type: string}
        codes: {type: integer}
        searched: {type: boolean, description: False if best is an estimate}
        sides: {type: array, items: {$ref: "#/components/schemas/ReviewedBoard"}}
        spread: {type: array, items: {type: integer}, description: "Boards solved in 1, 2 and more guesses"}
        unsolved: {type: integer}
        openings: {type: array, items: {$ref: "#/components/schemas/Opening"}}
        best_reasoned: {type: array, items: {type: integer}, description: "The rated sides that solved it, the best first"}
    ReviewedBoard:
      type: object
      required: [side, seats, solved, guesses, skill, luck, rated]
      properties:
        side: {type: integer}
        seats: {type: array, items: {type: integer}}
        code: {type: string, description: Its own}
        solved: {type: boolean}
        guesses: {type: array, items: {$ref: "#/components/schemas/ReviewedGuess"}}
        skill: {type: number, description: "0 on average for random play and 100 for the best, down to -100"}
        luck: {type: number}
        rated: {type: boolean, description: There was enough play to judge by}
        moves: {type: integer, description: Those that had something to go by}
        fitted: {type: integer, description: Those of them that fitted what was known}
    ReviewedGuess:
      type: object
      required: [code, complete, partial, before, remaining, exact, codes, information, luck, best_information, best, quality, ruled_out_by, would_score]
      properties:
        code: {type: string}
        complete: {type: integer}
        partial: {type: integer}
        before: {$ref: "#/components/schemas/Count"}
        remaining: {type: integer, description: Codes still possible after it}
        exact: {type: boolean}
        codes: {type: array, items: {type: string}, description: "Those codes, if at most 8"}
        information: {type: number, description: In bits}
        luck: {type: number, description: In bits}
        best_information: {type: number, description: In bits}
        best: {type: string, description: What Knuth’s strategy plays in its place}
        quality: {type: number, description: From 0 to 1}
        ruled_out_by: {type: integer, description: "An earlier guess, from 1, or 0"}
        would_score: {$ref: "#/components/schemas/Feedback"}
        fitted: {type: boolean, description: It could have been the code}
    Opening:
      type: object
      required: [code, shape, boards, information, average, worst]
      properties:
        code: {type: string}
        shape: {type: array, items: {type: integer}, description: Pegs of each colour}
        boards: {type: integer}
        information: {type: number}
        average: {$ref: "#/components/schemas/Count"}
        worst: {$ref: "#/components/schemas/Count"}
    Card:
      type: object
      required: [value, suit, name]
      properties:
        value: {type: integer, description: Ace is 1 and King 13}
        suit: {type: string, enum: [Clubs, Diamonds, Hearts, Spades]}
        name: {type: string}
    Split:
      type: object
      required: [lower, equal, higher]
      properties:
        lower: {type: integer}
        equal: {type: integer}
        higher: {type: integer}
    Reveal:
      type: object
      required: [shown, card, answer, split, spared]
      properties:
        shown: {$ref: "#/components/schemas/Card"}
        card: {$ref: "#/components/schemas/Card"}
        answer: {type: string, enum: [lower, equal, higher]}
        split: {$ref: "#/components/schemas/Split"}
        spared: {type: boolean}
    Caller:
      type: object
      required: [seat, called, right, score, lives, out]
      properties:
        seat: {type: integer}
        called: {type: boolean}
        was_right: {type: boolean, description: On the card that was last turned}
        right: {type: integer}
        score: {type: integer}
        lives: {type: integer}
        out: {type: boolean}
        out_on: {type: integer, description: "The call that took the last life, or 0"}
        late: {type: boolean, description: "Was not in the round for a call, and so cannot win on lives"}
        gone: {type: boolean, description: "Has left, or taken over the deal"}
    HighLowBoard:
      type: object
      required: [pairs, stakes, calls, lives, shuffles, cuts, called, card, seen, open, reveals, guessers]
      properties:
        pairs: {type: boolean}
        stakes: {type: boolean}
        calls: {type: integer}
        lives: {type: integer}
        shuffles: {type: integer}
        cuts: {type: integer}
        called: {type: integer}
        card: {nullable: true, allOf: [{$ref: "#/components/schemas/Card"}]}
        seen: {type: array, items: {$ref: "#/components/schemas/Card"}}
        open: {type: boolean, description: A call can be made}
        hint: {$ref: "#/components/schemas/Split"}
        reveals: {type: array, items: {$ref: "#/components/schemas/Reveal"}}
        guessers: {type: array, items: {$ref: "#/components/schemas/Caller"}}
        puzzle: {$ref: "#/components/schemas/Puzzle"}
    HighLowHand:
      type: object
      required: [role, call, calls, sure, sure_calls, right, score, lives, out]
      properties:
        role: {type: string, enum: [setter, guesser, onlooker]}
        call: {type: string, enum: [lower, equal, higher, ""]}
        calls: {type: array, items: {type: string, enum: [lower, equal, higher, ""]}}
        sure: {type: boolean}
        sure_calls: {type: array, items: {type: integer}, description: From 1}
        right: {type: integer}
        score: {type: integer}
        lives: {type: integer}
        out: {type: boolean}
        out_on: {type: integer, description: "The call that took the last life, or 0"}
        late: {type: boolean, description: "Was not in the round for a call, and so cannot win on lives"}
        gone: {type: boolean, description: "Has left, or taken over the deal"}
        attempt: {$ref: "#/components/schemas/Attempt"}
        steps: {type: array, items: {$ref: "#/components/schemas/Step"}, description: Those that hints have shown}
    HighLowReview:
      type: object
      required: [calls, guessers, stakes]
      properties:
        calls: {type: array, items: {$ref: "#/components/schemas/ReviewedCall"}}
        guessers: {type: array, items: {$ref: "#/components/schemas/ReviewedCaller"}}
        stakes: {type: boolean}
    ReviewedCall:
      type: object
      required: [card, next, lower, equal, higher, answer, class]
      properties:
        card: {$ref: "#/components/schemas/Card"}
        next: {$ref: "#/components/schemas/Card"}
        lower: {type: integer, description: Cards left in the deck}
        equal: {type: integer, description: Cards left in the deck}
        higher: {type: integer, description: Cards left in the deck}
        answer: {type: string, enum: [lower, equal, higher]}
        class: {$ref: "#/components/schemas/Split"}
    ReviewedCaller:
      type: object
      required: [seat, made, right, good, expected, best, rash, timid, calls, sure_calls, skill, luck, rated]
      properties:
        seat: {type: integer}
        right: {type: integer}
        made: {type: integer}
        good: {type: integer, description: Calls that no other was likelier than}
        expected: {type: number, description: Right calls}
        best: {type: number, description: The same for the likeliest calls}
        rash: {type: integer, description: Sure calls that do not pay}
        timid: {type: integer, description: Plain calls that would have paid as sure ones}
        calls: {type: array, items: {type: string, enum: [lower, equal, higher, ""]}}
        sure_calls: {type: array, items: {type: integer}}
        skill: {type: number, description: "0 on average for random play and 100 for the best, down to -100"}
        luck: {type: number}
        rated: {type: boolean, description: There was enough play to judge by}
        moves: {type: integer, description: Those that had something to go by}
        fitted: {type: integer, description: Those of them that fitted what was known}
    BikeLockBoard:
      type: object
      required: [mode, shut, sides, clues, last_clue, worth]
      properties:
        mode: {type: string, enum: [clues, heist]}
        shut: {type: boolean}
        combination: {type: string, description: Once the round is over}
        sides: {type: array, items: {$ref: "#/components/schemas/BikeLockSide"}}
        clues: {type: array, items: {$ref: "#/components/schemas/Guess"}}
        last_clue: {type: integer}
        worth: {type: integer}
        hint: {$ref: "#/components/schemas/Count"}
        search: {$ref: "#/components/schemas/Search"}
    BikeLockSide:
      type: object
      required: [side, pulls, repeats, seats, answered, opened_on]
      properties:
        side: {type: integer}
        pulls: {type: integer}
        repeats: {type: integer}
        seats: {type: array, items: {type: integer}}
        answered: {type: boolean}
        opened_on: {type: integer, description: "The clue, or 0"}
    Search:
      type: object
      required: [known, size, share, pulls, repeats, opener, searching, blocks]
      properties:
        known: {type: string, description: The first digits}
        size: {type: integer}
        share: {type: integer}
        pulls: {type: integer}
        repeats: {type: integer}
        opener: {type: integer}
        searching: {type: boolean}
        blocks: {type: array, items: {$ref: "#/components/schemas/Block"}}
    Block:
      type: object
      required: [owner, tried, repeats]
      properties:
        owner: {type: integer}
        tried: {type: integer}
        repeats: {type: integer}
    BikeLockHand:
      type: object
      required: [role, wheels, backing, locked, can_pull, pulls, proposals, claims]
      properties:
        role: {type: string, enum: [setter, guesser, onlooker]}
        combination: {type: string, description: For the owner}
        wheels: {type: string}
        backing: {type: string}
        locked: {type: boolean}
        can_pull: {type: boolean}
        pulls: {type: array, items: {$ref: "#/components/schemas/Pull"}, description: "In a heist, the last 10"}
        passes: {type: array, items: {type: integer}, description: The clues passed on}
        proposals: {type: array, items: {$ref: "#/components/schemas/Proposal"}}
        claims: {type: array, items: {$ref: "#/components/schemas/Claim"}}
    Pull:
      type: object
      required: [code, clue, opened, repeat]
      properties:
        code: {type: string}
        clue: {type: integer}
        opened: {type: boolean}
        repeat: {type: boolean}
    Claim:
      type: object
      required: [block, next]
      properties:
        block: {type: integer}
        next: {type: string, description: Its first untried combination}
    BikeLockReview:
      type: object
      required: [combination, clues, certain_on, sides]
      properties:
        combination: {type: string}
        clues: {type: array, items: {$ref: "#/components/schemas/ReviewedClue"}}
        certain_on: {type: integer, description: "A clue, or 0"}
        sides: {type: array, items: {$ref: "#/components/schemas/ReviewedLock"}}
        search: {$ref: "#/components/schemas/Search"}
    ReviewedClue:
      type: object
      required: [code, complete, partial, remaining, codes, certain]
      properties:
        code: {type: string}
        complete: {type: integer}
        partial: {type: integer}
        remaining: {type: integer}
        codes: {type: array, items: {type: string}}
        certain: {type: string, description: "Such as 0?2?"}
    ReviewedLock:
      type: object
      required: [side, pulls, repeats, seats, answered, opened_on, tries, skill, luck, rated]
      properties:
        side: {type: integer}
        pulls: {type: integer}
        repeats: {type: integer}
        seats: {type: array, items: {type: integer}}
        answered: {type: boolean}
        opened_on: {type: integer, description: "The clue, or 0"}
        tries: {type: array, items: {$ref: "#/components/schemas/ReviewedPull"}}
        passes: {type: array, items: {type: integer}, description: The clues passed on}
        skill: {type: number, description: "0 on average for random play and 100 for the best, down to -100"}
        luck: {type: number}
        rated: {type: boolean, description: There was enough play to judge by}
        moves: {type: integer, description: Those that had something to go by}
        fitted: {type: integer, description: Those of them that fitted what was known}
    ReviewedPull:
      type: object
      required: [code, clue, opened, repeat, among, ruled_out_by]
      properties:
        code: {type: string}
        clue: {type: integer}
        opened: {type: boolean}
        repeat: {type: boolean}
        among: {type: integer}
        ruled_out_by: {type: integer}
    Rooms:
      type: object
      required: [rooms]
      properties:
        rooms: {type: array, items: {$ref: "#/components/schemas/Listing"}}
    Listing:
      type: object
      required: [room, title, players]
      properties:
        room: {type: string}
        title: {type: string}
        players: {type: integer}
    Gone:
      type: object
      properties:
        left: {type: boolean}
        deleted: {type: boolean}
    Refusal:
      type: object
      required: [error]
      properties:
        error: {$ref: "#/components/schemas/Error"}
    Error:
      type: object
      required: [code, message]
      properties:
        code: {type: string, description: Stable}
        message: {type: string, description: A sentence for the player}
    NewRound:
      type: object
      properties:
        seats: {type: array, items: {type: integer}, description: "Those whom homework or a cup is for, unless it is for all"}
        catch_up: {type: integer, description: "Closed homework to give again to those who missed it, in place of every other field but due"}
        game: {type: string, enum: [mastermind, highlow, bikelock]}
        setter: {type: string, description: "computer, host, next or a seat"}
        format: {type: string, enum: [class, wall, tables, own_pace, cup]}
        games: {type: integer}
        due: {type: string, format: date-time}
        codes: {type: string, enum: [same, scrambled, duel]}
        top: {type: integer, enum: [0, 2, 4, 8], description: How many of the lesson’s best a cup takes}
        sides: {type: string, enum: [each, all, teams]}
        length: {type: integer}
        colors: {type: integer}
        guesses: {type: integer}
        calls: {type: integer}
        lives: {type: integer}
        known: {type: integer}
        seconds: {type: integer}
        deal: {type: string, enum: [chain, pairs]}
        mode: {type: string, enum: [clues, heist]}
        stakes: {type: string, enum: ["on", "off"]}
        hints: {type: string, enum: ["on", "off"]}
        open_boards: {type: string, enum: ["on", "off", fair]}
        repeats: {type: string, enum: ["on", "off"]}
        level: {description: "A level of the game’s ladder, or at own pace auto", oneOf: [{type: integer}, {type: string}]}
        puzzle: {description: A position for each game in turn, oneOf: [{type: string}, {type: array, items: {type: string}}]}
        daily: {type: boolean, description: "Only for practice: the puzzle of the day, in place of every other field"}

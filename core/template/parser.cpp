#include "core/template/parser.h"

#include <algorithm>
#include <unordered_set>

#include "core/base/budget.h"
#include "core/base/strings.h"
#include "core/template/constants.h"
#include "core/template/lexer.h"
#include "core/template/scope.h"
#include "core/value/print.h"

namespace chartplan::tmpl {
namespace {

using enum Token::Kind;

class Parser {
 public:
  Parser(File& file, const FunctionTable& functions)
      : file_(file), functions_(functions), lexer_(file.path, file.source.string()), token_(lexer_.next()) {
    nodes_.reserve(32);
    commands_.reserve(8);
    operands_.reserve(16);
    fields_.reserve(8);
  }

  void parse_file() {
    const auto body = parse_nodes(/*at_top=*/true);
    if (token_.kind != end_of_file) reject(concat("unexpected {{", token_.text, "}}"));
    file_.main = {.name = file_.path, .body = body, .slots = scope_.slots(), .file = &file_};
  }

 private:
  // Tokens

  Token advance() {
    spend_steps(4);
    const Token taken = token_;
    new (&token_) Token(lexer_.next());  // in place: copying what was only just written would stall the processor
    return taken;
  }
  bool at_word(std::string_view keyword) const { return token_.kind == word && token_.text == keyword; }
  bool take_word(std::string_view keyword) { return at_word(keyword) && (advance(), true); }

  Token expect(Token::Kind kind, std::string_view context) {
    if (token_.kind != kind) reject_token(context);
    return advance();
  }

  [[noreturn]] void reject(std::string message) const { lexer_.reject(token_.text.data(), std::move(message)); }
  [[noreturn]] void reject_token(std::string_view context) const {
    reject(concat("unexpected ", go_quote(token_.text), " in ", context));
  }

  // Storage. Children gather on a stack until their parent is whole, then move into the file in one piece.

  template <typename T>
  std::span<T> store(std::span<const T> items) {
    if (items.empty()) return {};
    T* copy = static_cast<T*>(file_.nodes.allocate(items.size_bytes(), alignof(T)));
    std::uninitialized_copy(items.begin(), items.end(), copy);
    return {copy, items.size()};
  }

  template <typename T>
  std::span<T> store_top(arena::Vector<T>& stack, std::size_t from) {
    const auto stored = store(std::span<const T>(stack).subspan(from));
    stack.resize(from);
    return stored;
  }

  const Constant* store_constant(std::optional<Constant> constant) {
    if (!constant) reject(concat("malformed constant ", token_.text));
    advance();
    return &file_.constants.emplace_front(std::move(*constant));
  }

  // Statements

  // Stops at the end of the file, or with `end` or `else` as the current token.
  std::span<Node> parse_nodes(bool at_top = false) {
    const Nesting nesting;
    const std::size_t first = nodes_.size();
    while (token_.kind != end_of_file) {
      if (const Token token = advance(); token.kind == text) {
        nodes_.push_back({.kind = Node::Kind::text, .text = token.text});
      } else if (at_word("end") || at_word("else")) {
        break;
      } else if (at_top && take_word("define")) {
        const std::string_view name = parse_name("define clause");
        expect(close, "define clause");
        parse_definition(name);
      } else {
        nodes_.push_back(parse_action());
      }
    }
    return store_top(nodes_, first);
  }

  Node parse_action() {
    if (take_word("if")) return parse_control(Node::Kind::if_, "if");
    if (take_word("with")) return parse_control(Node::Kind::with, "with");
    if (take_word("range")) return parse_control(Node::Kind::range, "range");
    if (at_word("template") || at_word("block")) return parse_template_call();
    if (at_word("break") || at_word("continue")) return parse_jump();
    return {.kind = Node::Kind::action, .pipeline = parse_pipeline("command", close)};
  }

  Node parse_control(Node::Kind kind, std::string_view keyword) {
    const Nesting nesting;
    const char* start = token_.text.data();
    const Scope::Mark outside = scope_.mark();
    const std::size_t first_assigned = scope_.assigned.size();
    Node node{.kind = kind, .pipeline = parse_pipeline(keyword, close)};
    node.live_slots = scope_.live();

    const int opens_range = kind == Node::Kind::range ? 1 : 0;
    scope_.open_ranges += opens_range;
    node.body = parse_nodes();
    scope_.open_ranges -= opens_range;
    scope_.unbind_to(node.live_slots);
    if (kind == Node::Kind::range)
      node.assigned = store(std::span<const Slot>(scope_.assigned).subspan(first_assigned));

    const bool has_else = take_word("else");
    if (has_else && kind != Node::Kind::range && take_word(keyword)) {
      const Node chained = parse_control(kind, keyword);  // its `end` is ours too
      node.otherwise = store(std::span(&chained, 1));
    } else {
      if (has_else) {
        expect(close, "else");
        node.otherwise = parse_nodes();
      }
      parse_end(start, keyword);
    }
    scope_.leave(outside);
    return node;
  }

  void parse_end(const char* start, std::string_view keyword) {
    if (token_.kind == end_of_file) lexer_.reject(start, concat("this {{", keyword, "}} has no {{end}}"));
    if (!take_word("end")) reject("expected {{end}}; found {{else}}");
    expect(close, "end");
  }

  Node parse_jump() {
    if (scope_.open_ranges == 0) reject(concat("{{", token_.text, "}} outside {{range}}"));
    const std::string_view keyword = advance().text;
    expect(close, keyword);
    return {.kind = keyword == "break" ? Node::Kind::break_ : Node::Kind::continue_};
  }

  Node parse_template_call() {
    const bool is_block = advance().text == "block";
    const std::string_view context = is_block ? "block clause" : "template clause";
    const std::string_view place = token_.text;
    Node node{.kind = Node::Kind::template_, .text = parse_name(context), .place = place};
    if (!is_block && token_.kind == close) {
      advance();
    } else {
      node.pipeline = parse_pipeline(context, close);
    }
    if (is_block) parse_definition(node.text);
    return node;
  }

  std::string_view parse_name(std::string_view context) {
    if (token_.kind != string) reject_token(context);
    return store_constant(read_string(token_.text))->value.string();
  }

  void parse_definition(std::string_view name) {
    const char* start = token_.text.data();
    Scope outer = std::exchange(scope_, {});
    const auto body = parse_nodes();
    const Template defined{.name = name, .body = body, .slots = scope_.slots(), .file = &file_};
    parse_end(start, "define");
    scope_ = std::move(outer);
    if (!defined.is_blank() && !defined_.insert(name).second) {
      lexer_.reject(start, concat("multiple definition of template ", go_quote(name)));
    }
    file_.definitions.push_back(defined);
  }

  // Expressions

  struct Targets {
    std::array<std::string_view, 2> names;
    std::size_t count = 0;
    bool is_assignment = false;
  };

  Targets parse_targets(std::string_view context) {
    Targets targets;
    while (token_.kind == variable) {
      const Token::Kind after = Lexer(lexer_).next().kind;
      if (after != declare && after != assign && after != comma) break;
      if (after == comma && (context != "range" || targets.count > 0)) {
        reject(concat("too many declarations in ", context));
      }
      targets.names[targets.count++] = token_.text;
      targets.is_assignment = after == assign;
      scope_.accept(advance().text);
      advance();
      if (after != comma) break;
      if (token_.kind != variable) reject("range can only initialize variables");
    }
    return targets;
  }

  const Pipeline* parse_pipeline(std::string_view context, Token::Kind end) {
    const Nesting nesting;
    const Targets targets = parse_targets(context);
    const std::size_t first = commands_.size();
    while (token_.kind != end) {
      commands_.push_back(parse_command(context, /*is_piped=*/commands_.size() > first));
      if (token_.kind == pipe) advance();
    }
    if (commands_.size() == first) reject(concat("missing value for ", context));
    advance();

    std::array<Slot, 2> slots{};
    for (std::size_t i = 0; i < targets.count; ++i) {
      slots[i] = targets.is_assignment ? scope_.find(targets.names[i]) : scope_.bind(targets.names[i]);
      if (targets.is_assignment) scope_.assigned.push_back(slots[i]);
    }
    const Pipeline pipeline{store_top(commands_, first), store(std::span<const Slot>(slots.data(), targets.count))};
    return store(std::span(&pipeline, 1)).data();
  }

  Command parse_command(std::string_view context, bool is_piped) {
    const std::size_t first = operands_.size();
    operands_.push_back(parse_operand(context));
    if (is_piped && is_literal(operands_.back())) reject("non executable command in pipeline");
    while (token_.kind != close && token_.kind != right_paren && token_.kind != pipe) {
      if (!token_.follows_space) reject_token("operand");
      operands_.push_back(parse_operand("operand"));
    }
    return store_top(operands_, first);
  }

  static bool is_literal(const Operand& operand) {
    return operand.kind == Operand::Kind::constant || operand.kind == Operand::Kind::nil ||
           (operand.kind == Operand::Kind::dot && operand.fields.empty());
  }

  Operand parse_operand(std::string_view context) {
    const char* start = token_.text.data();
    const bool starts_with_field = token_.kind == field;
    Operand operand = starts_with_field ? Operand{.kind = Operand::Kind::dot} : parse_term(context);
    while (token_.kind == field && (!token_.follows_space || token_.text.data() == start)) {
      if (!starts_with_field && is_literal(operand)) reject("unexpected . after term");
      fields_.push_back(advance().text.substr(1));
    }
    operand.fields = store_top(fields_, 0);
    operand.spelling = {start, token_.text.data()};
    return operand;
  }

  Operand parse_term(std::string_view context) {
    const auto literal = [&](std::optional<Constant> constant) {
      return Operand{.kind = Operand::Kind::constant, .constant = store_constant(std::move(constant))};
    };
    switch (token_.kind) {
      case string: return literal(read_string(token_.text));
      case character: return literal(read_character(token_.text));
      case number: return literal(read_number(token_.text));
      case dot: advance(); return {.kind = Operand::Kind::dot};
      case left_paren:
        advance();
        return {.kind = Operand::Kind::pipeline, .pipeline = parse_pipeline("parenthesized pipeline", right_paren)};
      case variable:
        if (!scope_.accepts(token_.text)) reject(concat("undefined variable ", go_quote(token_.text)));
        return {.kind = Operand::Kind::variable, .slot = scope_.find(advance().text)};
      case word:
        if (at_word("true") || at_word("false")) return literal(Constant{at_word("true")});
        if (take_word("nil")) return {.kind = Operand::Kind::nil};
        return parse_function();
      default: reject_token(context);
    }
  }

  Operand parse_function() {
    const auto found = functions_.find(token_.text);
    if (found == functions_.end()) reject(concat("function ", go_quote(token_.text), " not defined"));
    advance();
    return {.kind = Operand::Kind::function, .function = &found->second};
  }

  File& file_;
  const FunctionTable& functions_;
  Lexer lexer_;
  Token token_;
  Scope scope_;
  std::unordered_set<std::string_view> defined_;

  arena::Vector<Node> nodes_;
  arena::Vector<Command> commands_;
  arena::Vector<Operand> operands_;
  arena::Vector<std::string_view> fields_;
};

}  // namespace

std::pmr::memory_resource* arena_resource() {
  struct InArena final : std::pmr::memory_resource {
    void* do_allocate(std::size_t bytes, std::size_t /*alignment*/) override { return arena::allocate(bytes); }
    void do_deallocate(void* block, std::size_t bytes, std::size_t /*alignment*/) override {
      arena::deallocate(block, bytes);
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
  };
  static auto* const resource = new InArena;  // never freed: a host may free a chart while the program exits
  return resource;
}

bool Template::is_blank() const {
  return std::ranges::all_of(
      body, [](const Node& node) { return node.kind == Node::Kind::text && trim_leading_space(node.text).empty(); });
}

std::unique_ptr<File> parse(std::string path, Value source, const FunctionTable& functions) {
  spend_steps(16 + source.string().size() / 16);
  auto file = std::make_unique<File>();
  file->path = std::move(path);
  file->source = std::move(source);
  Parser(*file, functions).parse_file();
  return file;
}

}  // namespace chartplan::tmpl

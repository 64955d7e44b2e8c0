// Mail archives put IR such as tensor<f32> into their pages unescaped, which an
// HTML parser would swallow. So only the tags that HTML has are taken for tags.

#include "mlirfuzz/Intake/BugReport.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ConvertUTF.h"

namespace mlirfuzz {

static bool isListed(StringRef name, StringRef list) {
  return llvm::is_contained(llvm::split(list, ' '), name.lower());
}

static constexpr llvm::StringLiteral kBlockTags =
    "html head body title meta link table thead tbody tr div p br hr ul ol li "
    "h1 h2 h3 h4 h5 h6 blockquote details summary article section main";
static constexpr llvm::StringLiteral kInlineTags =
    "!doctype a b i u em strong span font tt code th td img wbr";

static StringRef tagName(StringRef text) {
  text.consume_front("<");
  text.consume_front("/");
  return text.take_until(
      [](char c) { return llvm::isSpace(c) || c == '>' || c == '/'; });
}

bool isHTML(StringRef text) {
  text = text.ltrim();
  StringRef name = tagName(text);
  return text.starts_with("<") &&
         (isListed(name, kBlockTags) || isListed(name, "!doctype !-- pre"));
}

/// Decodes the entity at the start of `text` and consumes it.
static std::string takeEntity(StringRef &text) {
  auto [name, rest] = text.drop_front().take_front(10).split(';');
  unsigned code = llvm::StringSwitch<unsigned>(name)
                      .Case("lt", '<')
                      .Case("gt", '>')
                      .Case("amp", '&')
                      .Case("quot", '"')
                      .Case("apos", '\'')
                      .Case("nbsp", ' ')
                      .Default(0);
  StringRef digits = name;
  if (digits.consume_front("#")) {
    unsigned radix = digits.consume_front_insensitive("x") ? 16 : 10;
    digits.getAsInteger(radix, code);
  }
  char buffer[UNI_MAX_UTF8_BYTES_PER_CODE_POINT];
  char *end = buffer;
  if (!code || !llvm::ConvertCodePointToUTF8(code, end)) {
    text = text.drop_front();
    return "&";
  }
  text = text.substr(name.size() + 2);
  return {buffer, end};
}

std::string htmlToMarkdown(StringRef html) {
  // A page that shows Markdown's source brings its own fences.
  bool hasFences = html.contains("```");
  bool inPre = false;
  std::string text;
  while (!html.empty()) {
    if (html[0] == '&') {
      text += takeEntity(html);
      continue;
    }
    StringRef name = html[0] == '<' ? tagName(html.take_front(16)) : "";
    bool closes = html.starts_with("</");
    if (isListed(name, "script style") && !closes) {
      html = html.substr(html.find_insensitive("</" + name.str()));
    } else if (isListed(name, "pre")) {
      text += hasFences ? "\n" : "\n```\n";
      inPre = !closes;
    } else if (isListed(name, "code") && !inPre) {
      text += '`';
    } else if (isListed(name, kBlockTags)) {
      text += '\n';
    } else if (!isListed(name, kInlineTags)) {
      text += html[0];
      html = html.drop_front();
      continue;
    }
    html = html.split('>').second;
  }
  return text;
}

} // namespace mlirfuzz

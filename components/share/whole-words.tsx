/** A headline that does not break a name such as cert-manager at its hyphen, unless the name fills a line. */
export function WholeWords({ text }: { text: string }) {
  return text.split(/( )/).map((word, index) =>
    word.includes('-') ? (
      <span key={index} className="inline-block">
        {word}
      </span>
    ) : (
      word
    ),
  );
}

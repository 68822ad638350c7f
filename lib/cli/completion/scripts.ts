/** The hidden command that the scripts call with the words so far. It prints one candidate a line. */
export const COMPLETE = '__complete';

// Bash breaks words at `:` and `=`, and replaces only the last piece. An EKS context's name is full of colons.
const bash = `_holdup() {
  local line=\${COMP_LINE:0:COMP_POINT} words candidate
  read -ra words <<<"$line"
  [[ $line == *' ' ]] && words+=('')
  local word=\${words[\${#words[@]} - 1]}
  local kept=\${word%"\${word##*[:=]}"}
  COMPREPLY=()
  while IFS= read -r candidate; do
    COMPREPLY+=("\${candidate#"$kept"}")
  done < <(holdup ${COMPLETE} "\${words[@]:1}" </dev/null 2>/dev/null)
}
complete -o default -F _holdup holdup`;

const zsh = `#compdef holdup
_holdup() {
  local -a candidates
  candidates=(\${(f)"$(holdup ${COMPLETE} "\${(@Q)words[2,CURRENT]}" </dev/null 2>/dev/null)"})
  if (( $#candidates )); then compadd -- $candidates; else _files; fi
}
if [[ $funcstack[1] == _holdup ]]; then _holdup; else compdef _holdup holdup; fi`;

const fish = `function __holdup_candidates
    set -l word (commandline -ct)
    holdup ${COMPLETE} (commandline -opc)[2..] "$word" </dev/null 2>/dev/null | string match -r '.+'
    or __fish_complete_path "$word"
end
complete -c holdup -f -a '(__holdup_candidates)'`;

export const SCRIPTS: ReadonlyMap<string, string> = new Map(Object.entries({ bash, zsh, fish }));

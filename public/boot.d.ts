/** What the build tells boot.js of the app. `boot_facts` in app/src/ui/shell/prerender.rs writes it. */
declare const APP: {
  /** The default comes first. */
  languages: [string, ...string[]];
  /** How the files of strings begin that each part of the app needs. */
  strings: Record<string, string[] | undefined>;
  settingsKey: string;
  /** How the keys of finished games begin. */
  historyKeys: string[];
  /** By mode. */
  runningKeys: Record<string, string | undefined>;
  firstMode: string;
  /** The style sheet of each board and stone set that can be earned, by its name. */
  prizeFiles: Record<string, string | undefined>;
  defaultGame: string;
  /** The other games, by the first word of their stored rules. */
  gamesByRule: Record<string, string | undefined>;
  /** The game that each language offers first, and that its prerendered pages show. */
  firstGames: Record<string, string | undefined>;
};

interface Window {
  /** The downloads that boot.js has begun, by file name. */
  downloads: Record<string, Promise<Response>>;
}

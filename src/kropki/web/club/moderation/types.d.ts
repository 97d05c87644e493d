/** What a report or an act is about. A line names its speaker too, a tournament its organiser. */
interface About {
  player?: string | null;
  game?: string | null;
  line?: number | null;
  tournament?: string | null;
}

/** With its words, as they were at the time. */
interface Subject extends About {
  name: string;
  text?: string;
}

/** A report, or with an `action` an entry of the log. */
interface ModerationEntry extends Subject {
  id: string;
  at: number;
  author: string;
  author_name: string;
  reason: string;
  action?: string;
  new_name?: string | null;
}

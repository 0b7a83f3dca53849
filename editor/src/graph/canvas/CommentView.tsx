import { type NodeProps, NodeResizer } from "@xyflow/react";
import type { ReactElement } from "react";
import { reshapeComment, storeComment } from "../actions/placing";
import { selectOnly } from "../actions/selecting";
import { useLocal } from "../model/local";
import { useScene } from "../model/scene";
import type { CommentNode } from "./flow";
import { TitleField } from "./TitleField";

export function CommentView({ data: { comment } }: NodeProps<CommentNode>): ReactElement {
  const chosen = useLocal((local) => local.comment === comment.id);
  const retitling = useLocal((local) => local.retitling === comment.id);
  const editable = useScene((scene) => scene.graph?.preset === false);
  const onDone = (text: string | undefined): void => {
    useLocal.setState({ retitling: undefined });
    if (text !== undefined) {
      void storeComment({ ...comment, text });
    }
  };
  return (
    <fieldset className={`graph-comment ${chosen ? "chosen" : ""}`} aria-label={`Comment ${comment.text}`}>
      <div
        className="graph-comment-title"
        title={comment.text}
        onPointerDown={() => selectOnly({ comment: comment.id })}
      >
        {retitling ? <TitleField label="Comment text" text={comment.text} onDone={onDone} /> : comment.text}
      </div>
      <NodeResizer
        isVisible={editable}
        minWidth={120}
        minHeight={60}
        onResize={(_, { x, y, width, height }) => reshapeComment(comment.id, { x, y, width, height })}
        onResizeEnd={() => void storeComment(comment)}
      />
    </fieldset>
  );
}
